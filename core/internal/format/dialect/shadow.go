package dialect

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

// LoginDefs is login.defs.
var LoginDefs = statement.Dialect{
	Name:    "login-defs",
	Files:   []string{"login.defs"},
	Grammar: spacedGrammar("#"),
	Rules: statement.Rules{
		Keys: statement.Keys{
			Usual: key{Repeats: statement.LastWins, Syntax: &loginDefsValue, True: "yes", False: "no", MayBeBare: true},
			Facts: &facts{Traits: traits{
				{Trait: partedBy(":"), Keys: "CONSOLE ENV_PATH ENV_SUPATH ENV_ROOTPATH MOTD_FILE"},
				{Trait: partedBy(","), Keys: "CONSOLE_GROUPS"},
				{Trait: octal, Keys: "UMASK HOME_MODE TTYPERM"},
			}},
		},
		Vet:    longestLine(1022),
		Checks: checks{refuseLoneCR, statement.WarnOfSimilar},
	},
	Layout: statement.Layout{Delimiter: " "},
}

var loginDefsValue = statement.Syntax{
	Read: func(spelling string) (string, bool) {
		inside, _ := unquoted(spelling, '"', false)
		return inside, !strings.Contains(inside, `"`)
	},
	Bare:   notEmpty(trimmed(`"`)),
	Double: trimmed(`"`),
	Limits: "line breaks, outer spaces and double quotes",
}

// Useradd is /etc/default/useradd. It looks like a shell's file, but has no quotes, and no blanks around a name.
var Useradd = statement.Dialect{
	Name:  "useradd",
	Files: []string{"etc/default/useradd"},
	Grammar: scan.Lines{Marks: "#", Cut: func(line string) (scan.Kind, int, int) {
		name := span(line, "_")
		if name == 0 || text.Source(line).At(name) != '=' {
			return scan.Unreadable, name, 0
		}
		return scan.Setting, name, name + 1
	}},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Usual: key{Repeats: statement.LastWins, Syntax: &useraddValue, Separator: ",", True: "yes", False: "no"},
			Facts: &facts{Traits: traits{{Trait: isList, Keys: "GROUPS"}}},
		},
		Vet:     longestLine(1022),
		KeepsCR: true,
		Checks:  checks{refuseIndentedKey, statement.WarnOfSimilar},
	},
	Layout: statement.Layout{Delimiter: "="},
}

var useraddValue = statement.Syntax{Read: literally, Bare: trimmed(""), Limits: "line breaks and outer spaces"}
