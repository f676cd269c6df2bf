package dialect

import (
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/keyvalue"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Systemd is a unit, a drop-in, or one of systemd's own files.
var Systemd = keyvalue.Dialect{
	Name: "systemd",
	Files: []string{
		"*.service", "*.socket", "*.timer", "*.target", "*.path", "*.mount", "*.automount", "*.swap", "*.slice",
		"*.network", "*.netdev", "*.link", "*.nspawn",
		"*.service.d/*.conf", "*.socket.d/*.conf", "*.timer.d/*.conf", "*.mount.d/*.conf", "*.slice.d/*.conf", "systemd/**/*.conf",
	},
	Grammar: keyvalue.Grammar{Marks: "#;", Brackets: firstBracket, Cut: atEqualsAfterWord, Continues: endsInEscape},
	Key:     systemdKey,
	Section: func(name string) keyvalue.Section {
		if isUnitSection(name) || isSingleSection(name) {
			return keyvalue.Section{ID: name, Repeats: format.Fused}
		}
		return keyvalue.Section{ID: name} // such as [Route]
	},
	Delimiter: "=", True: "yes", False: "no",
	Reset: systemdReset, Advise: adviseSystemd,
}

var (
	isUnitSection   = words("Unit Install Service Socket Timer Path Mount Automount Swap Slice Scope")
	isSingleSection = words("Match Network Link NetDev Journal Login Manager Resolve Time Coredump Sleep")
	// Any key that is not known to have one value may add up.
	isSystemdScalar = words(`Description Type Restart User Group WorkingDirectory RootDirectory PIDFile BusName KillMode KillSignal UMask Nice
		Slice RemainAfterExit NoNewPrivileges DynamicUser StandardInput StandardOutput StandardError SyslogIdentifier SyslogLevel
		CPUQuota MemoryMax MemoryHigh TasksMax OOMScoreAdjust Persistent DefaultDependencies StartLimitBurst What Where DHCP Storage Compress`)
)

func systemdKey(section, name string) keyvalue.Key {
	key := keyvalue.Key{ID: name, Repeats: format.AddsUp, Syntax: &systemdText}
	if isUnitSection(section) {
		key.Syntax = &unitText
	}
	if isSystemdScalar(name) || strings.HasPrefix(name, "Limit") || strings.HasPrefix(name, "Protect") || strings.HasPrefix(name, "Private") ||
		strings.HasSuffix(name, "Sec") && !strings.HasPrefix(name, "On") {
		key.Repeats = format.LastWins
	}
	return key
}

// systemdReset keeps the empty line that clears what came before, as a drop-in's ExecStart= does.
func systemdReset(key keyvalue.Key, lines []*tree.Node, verb format.Verb) *tree.Node {
	if key.Repeats == format.AddsUp && (verb == format.Set || verb == format.EditList) {
		for _, line := range slices.Backward(lines) {
			if line.Text == "" {
				return line
			}
		}
	}
	return nil
}

const systemdLimits = "line breaks, outer spaces and a last backslash"

var systemdText = keyvalue.Syntax{Read: readSystemd, Bare: writeSystemd, Limits: systemdLimits}

// In a unit, % and a letter or digit is a specifier, and %% is a percent sign. Any other % is itself.
var unitText = keyvalue.Syntax{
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

func adviseSystemd(r *keyvalue.Review, edit format.KeyEdit) error {
	for _, line := range edit.New {
		if line.Raw == "" && keyvalue.Changed(edit) && isUnitSection(edit.Section) && holdsCommonSpecifier(line.Text) {
			r.Warn(edit, "a string is text, so its %% is doubled and no specifier; if it should expand, give the value as {$raw: TEXT}")
			break
		}
	}
	if edit.Name == "Environment" && keyvalue.Changed(edit) && slices.ContainsFunc(edit.New, hasStrayWord) {
		r.Warn(edit, `systemd cuts this line at its spaces, and skips a word with no =; put an assignment that holds a space in quotes, as in "A=b c"`)
	}
	return keyvalue.WarnOfSimilar(r, edit)
}

func hasStrayWord(line *tree.Node) bool {
	isStray := func(word string) bool { return !strings.Contains(word, "=") }
	return !strings.ContainsAny(line.Text, `"'\`) && slices.ContainsFunc(strings.Fields(line.Text), isStray)
}

func holdsCommonSpecifier(value string) bool {
	return slices.ContainsFunc(strings.Split(value, "%")[1:], func(rest string) bool { return span(rest, "") == 1 && strings.Contains("iInNpPhtu", rest[:1]) })
}
