package dialect

import (
	"encoding/hex"
	"fmt"
	"path"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/internal/keypath"
)

// APT is apt.conf, and the files in apt.conf.d.
var APT = statement.Dialect{
	Name:  "apt",
	Files: []string{"apt.conf", "apt.conf.d/*"},
	Oddities: []format.Oddity{
		{Pattern: `([^ \t\r\n;{}])\s*}`, What: "a last value of a block with no ; after it; add one"},
		{Pattern: `([;{}][ \t]*(?:#clear|#include|#x-apt|/[^/])|\*/[ \t]*\S)`, What: "more than one statement or comment; give each a line of its own"},
		{Pattern: `(#clear)\s`, What: "a #clear, on which the lines above it depend; remove those first"},
	},
	Grammar: aptGrammar{scan.Braces{Name: "apt's configuration", Marks: "/#", Mark: "//", WordEnd: aptWordEnd, CommentEnd: aptCommentEnd, Loose: true}},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Usual: key{Repeats: statement.LastWins, Syntax: &aptValue, True: "true", False: "false", Rank: afterClear},
			Fold:  strings.ToLower,
			Names: &statement.Syntax{Read: readAPTItem, Bare: without("%\"[]")},
			Facts: &aptFacts,
		},
		Block: func(string) statement.Block { return statement.Block{Repeats: statement.Label, Rank: afterClear} },
		Joint: aptJoint, KeepsMark: true,
	},
	Layout: statement.Layout{Delimiter: " ", Indent: "  "},
	Dots:   keypath.NoDot,
	Family: &statement.Family{Plans: aptPlans, Includes: includesPath, FolderDepth: 1, Skips: isNoAPTPart, Clears: aptClears, AnyBoolean: true},
}

const aptJoint = "::"

var afterClear = statement.Rank{Group: "clear", IsLate: true}

var aptFacts = facts{Traits: traits{
	{Trait: aptItems, Keys: "*::"},
	// Each package brings its own hooks and exceptions.
	{Trait: shared, Keys: "*-invoke:: *-invoke-success:: *::pre-install-pkgs:: apt::neverautoremove:: #clear"},
	{Trait: booleans("1", "0"), Keys: "apt::periodic::*"},
	{Trait: both(onLines, both(written(&aptName, ""), ranked(statement.Rank{Group: afterClear.Group}))), Keys: "#clear"},
	{Trait: include, Keys: "#include"},
}}

func aptItems(k key) key {
	k.ReadsAsItems = true
	return onLines(written(&aptItem, "")(k))
}

// A value has quotes where it can. Only a bare one spells any byte, as %22.
var (
	aptValue = statement.Syntax{
		Read: func(spelling string) (string, bool) {
			if inside, isQuoted := unquoted(spelling, '"', false); isQuoted {
				return strings.ReplaceAll(inside, "\t", "        "), true
			}
			return readAPTItem(spelling)
		},
		Bare: bareUnless(fitsAPTQuotes), Double: fitsAPTQuotes, Limits: "NUL",
	}
	aptItem = statement.Syntax{Read: readAPTItem, Bare: bareUnless(fitsQuotedItem), Double: fitsQuotedItem, Limits: "NUL"}
	aptName = statement.Syntax{Read: readAPTItem, Bare: notEmpty(onlyOf("_-.:+")), Fold: strings.ToLower, Limits: "all but the name of a key"}
)

var aptEscape = text.Lazily(`%[[:xdigit:]]{2}`)

func fitsAPTQuotes(value string) (string, bool) { return without("\"\t\n\r\v\f")(value) }

// fitsQuotedItem leaves out %41, which apt decodes in the quotes of an item in a block, but not after A::.
func fitsQuotedItem(value string) (string, bool) {
	_, fits := fitsAPTQuotes(value)
	return value, fits && (!strings.Contains(value, "%") || !aptEscape().MatchString(value))
}

func readAPTItem(spelling string) (string, bool) {
	if inside, isQuoted := unquoted(spelling, '"', false); isQuoted {
		return fitsQuotedItem(inside)
	}
	if strings.Contains(spelling, "%") {
		return aptEscape().ReplaceAllStringFunc(spelling, func(escape string) string {
			decoded, _ := hex.DecodeString(escape[1:])
			return string(decoded)
		}), !strings.ContainsAny(spelling, "\" \t\n")
	}
	return spelling, !strings.ContainsAny(spelling, "\" \t\n")
}

func bareUnless(quoted statement.Escape) statement.Escape {
	return func(value string) (string, bool) {
		if _, fits := quoted(value); fits {
			return "", false
		}
		var out strings.Builder
		for i := range len(value) {
			if madeOf(value[i:i+1], "_-.:=,@+") {
				out.WriteByte(value[i])
			} else {
				fmt.Fprintf(&out, "%%%02x", value[i])
			}
		}
		return out.String(), !strings.Contains(value, "\x00")
	}
}

func aptPlans(file string) []plan {
	const main, folder = "/etc/apt/apt.conf", "/etc/apt/apt.conf.d"
	if file != main && path.Dir(file) != folder {
		return nil
	}
	return []plan{{
		Sources: []source{{Folders: []string{folder}}, oneFile(main)}, IsDropIn: file != main,
		IfUnread: "its name must hold only letters, digits, - and _, and have no extension other than .conf",
	}}
}

func isNoAPTPart(name string) bool {
	return !madeOf(name, "_-.:") || path.Ext(name) != "" && path.Ext(name) != ".conf"
}

func aptClears(e statement.Entry) string {
	if e.Key.ID != "#clear" {
		return ""
	}
	return strings.ToLower(e.Value.Text)
}
