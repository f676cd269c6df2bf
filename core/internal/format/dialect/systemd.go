package dialect

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Systemd is a unit, a drop-in, or one of systemd's own files.
var Systemd = statement.Dialect{
	Name: "systemd",
	Files: []string{
		"*.service", "*.socket", "*.timer", "*.target", "*.path", "*.mount", "*.automount", "*.swap", "*.slice",
		"*.network", "*.netdev", "*.link", "*.nspawn",
		"*.service.d/*.conf", "*.socket.d/*.conf", "*.timer.d/*.conf", "*.mount.d/*.conf", "*.slice.d/*.conf", "systemd/**/*.conf",
	},
	NotFiles: []string{"avahi/services/*.service", "systemd/**/*resolv.conf"},
	Grammar:  scan.Lines{Marks: "#;", Brackets: firstBracket, Cut: atEqualsAfterWord, Continuation: scan.Continuation{Continues: endsInEscape}},
	Rules: statement.Rules{
		Keys: statement.Keys{
			// Any key that is not known to have one value may add up.
			Usual: key{Repeats: statement.AddsUp, Syntax: &systemdText, True: "yes", False: "no"},
			Facts: &systemdFacts, Adjust: adjustForSystemd,
		},
		Block: systemdSection, NeedsSection: true,
		Checks: checks{checkSystemd, warnOfOtherTimeout, statement.WarnOfSimilar},
	},
	Layout: statement.Layout{Delimiter: "="},
	Family: &systemdFamily,
}

var systemdFacts = facts{Traits: traits{
	{Trait: lastWins, Keys: `Description Type Restart User Group WorkingDirectory RootDirectory PIDFile BusName KillMode KillSignal UMask Nice
		Slice RemainAfterExit NoNewPrivileges DynamicUser StandardInput StandardOutput StandardError SyslogIdentifier SyslogLevel
		CPUQuota MemoryMax MemoryHigh TasksMax OOMScoreAdjust Persistent DefaultDependencies StartLimitBurst What Where DHCP Storage Compress
		Limit* Protect* Private* *Sec`},
	{Trait: onLines, Keys: "On*Sec IODeviceLatencyTargetSec"},
	{Trait: octal, Keys: "UMask *DirectoryMode SocketMode"},
}}

var (
	isUnitSection = words("Unit Install Service Socket Timer Path Mount Automount Swap Slice Scope")
	// Podman's Quadlet copies their values into a unit.
	isQuadletSection = words("Container Volume Kube Pod Image Build Artifact")
	hasNoSpecifiers  = words("LogFilterPatterns OpenFile RootHash RootHashSignature")
	isSingleSection  = words("Match Network Link NetDev Journal Login Manager Resolve Time Coredump Sleep")
)

func systemdSection(name string) statement.Block {
	if isUnitSection(name) || isSingleSection(name) {
		return statement.Block{ID: name, Repeats: statement.Joined}
	}
	return statement.Block{ID: name} // such as [Route]
}

func adjustForSystemd(section string, k key) key {
	switch {
	case hasNoSpecifiers(k.ID):
	case k.ID == "SetCredential":
		k.Syntax = &credentialText
	case k.ID == "TemporaryFileSystem":
		k.Syntax = &mountText
	case isUnitSection(section) || isQuadletSection(section) || k.ID == "DefaultEnvironment" || k.ID == "ManagerEnvironment":
		k.Syntax = &unitText
	}
	if k.Repeats == statement.AddsUp {
		k.Reset = lastEmptyLine
	}
	return k
}

// lastEmptyLine keeps the line that clears what came before, as a drop-in's ExecStart= does.
func lastEmptyLine(lines []*tree.Node, verb format.Verb) *tree.Node {
	for _, line := range slices.Backward(lines) {
		if line.Text == "" && (verb == format.Set || verb == format.EditList) {
			return line
		}
	}
	return nil
}

const systemdLimits = "line breaks, outer spaces and a last backslash"

var systemdText = statement.Syntax{Read: readSystemd, Bare: writeSystemd, Limits: systemdLimits}

// In a unit, % and a letter or digit is a specifier, and %% is a percent sign. Any other % is itself.
var unitText = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		value, _ := readSystemd(spelling)
		if !strings.Contains(value, "%") {
			return value, true
		}
		for _, rest := range strings.Split(strings.ReplaceAll(value, "%%", " "), "%")[1:] {
			if span(rest, "") > 0 {
				return "", false
			}
		}
		return strings.ReplaceAll(value, "%%", "%"), true
	},
	Bare: func(value string) (string, bool) {
		var out strings.Builder
		for i := range len(value) {
			if next := text.Source(value).At(i + 1); value[i] == '%' && (next == '%' || isLetter(next) || isDigit(next)) {
				out.WriteByte('%')
			}
			out.WriteByte(value[i])
		}
		return writeSystemd(out.String())
	},
	Limits: systemdLimits,
}

// mountText is words such as PATH:OPTIONS, in which only the path has specifiers.
var mountText = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		value, _ := readSystemd(spelling)
		return inEachPath(value, unitText.Read)
	},
	Bare: func(value string) (string, bool) {
		escaped, _ := inEachPath(value, unitText.Bare)
		return writeSystemd(escaped)
	},
	Limits: systemdLimits,
}

// credentialText is NAME:SECRET, in which only the name has specifiers.
var credentialText = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		value, _ := readSystemd(spelling)
		return beforeColon(value, unitText.Read)
	},
	Bare: func(value string) (string, bool) {
		escaped, fits := beforeColon(value, unitText.Bare)
		_, fitsLine := writeSystemd(escaped)
		return escaped, fits && fitsLine
	},
	Limits: systemdLimits,
}

func beforeColon(s string, convert func(string) (string, bool)) (string, bool) {
	end := upTo(s, ":")
	start, fits := convert(s[:end])
	return start + s[end:], fits
}

func inEachPath(value string, convert func(string) (string, bool)) (_ string, fits bool) {
	words, fits := strings.Split(value, " "), true
	for i, word := range words {
		converted, can := beforeColon(word, convert)
		words[i], fits = converted, fits && can
	}
	return strings.Join(words, " "), fits
}

func readSystemd(spelling string) (string, bool) {
	if !strings.Contains(spelling, "\n") {
		return spelling, true
	}
	pieces := strings.Split(spelling, "\\\n")
	for i, piece := range pieces {
		pieces[i] = strings.Trim(piece, blanks)
	}
	return strings.Trim(strings.Join(pieces, " "), blanks), true
}

func writeSystemd(value string) (string, bool) {
	_, fits := trimmed("")(value)
	return value, fits && !endsInEscape(value)
}

func checkSystemd(r *statement.Review, edit statement.Edit) error {
	for _, line := range edit.New {
		if line.Raw == "" && edit.Changed() && edit.Key.Syntax == &unitText && holdsCommonSpecifier(line.Text) {
			warn := r.Advise
			if isUnitSection(edit.Block) {
				warn = r.Warn
			}
			warn(edit, "a string is text, so its %% is doubled and no specifier; if it should expand, give the value as {$raw: TEXT}")
			break
		}
	}
	if edit.Name == "Environment" && edit.Changed() && slices.ContainsFunc(edit.New, hasStrayWord) {
		r.Warn(edit, `systemd cuts this line at its spaces, and skips a word with no =; put an assignment that holds a space in quotes, as in "A=b c"`)
	}
	return nil
}

// warnOfOtherTimeout is for TimeoutSec, which sets both of the others.
func warnOfOtherTimeout(r *statement.Review, edit statement.Edit) error {
	others := map[string][]string{
		"TimeoutSec": {"TimeoutStartSec", "TimeoutStopSec"}, "TimeoutStartSec": {"TimeoutSec"}, "TimeoutStopSec": {"TimeoutSec"},
	}
	for _, other := range others[edit.Key.ID] {
		lines := r.Lines(edit.Block, other)
		if len(lines) == 0 || len(edit.New) == 0 {
			continue
		}
		if later := r.Setting(lines[len(lines)-1]); later != nil && later.Start >= r.Place(edit) {
			r.Advise(edit, "%s, on line %d, sets the same time limit, and the later line counts; $delete it if this one should", other, r.LineAt(later.Start))
		}
	}
	return nil
}

func hasStrayWord(line *tree.Node) bool {
	isStray := func(word string) bool { return !strings.Contains(word, "=") }
	return !strings.ContainsAny(line.Text, `"'\`) && slices.ContainsFunc(strings.Fields(line.Text), isStray)
}

func holdsCommonSpecifier(value string) bool {
	return slices.ContainsFunc(strings.Split(value, "%")[1:], func(rest string) bool { return span(rest, "") == 1 && strings.Contains("iInNpPhtu", rest[:1]) })
}
