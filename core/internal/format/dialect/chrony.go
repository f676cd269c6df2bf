package dialect

import (
	"errors"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/internal/wildcard"
)

// Chrony is chrony.conf, with its drop-ins and its files of sources.
var Chrony = statement.Dialect{
	Name:    "chrony",
	Files:   []string{"chrony.conf", "chrony/conf.d/*.conf", "chrony.d/*.conf", "chrony/sources.d/*.sources"},
	Grammar: spacedGrammar("#;!%"),
	Rules: statement.Rules{
		Keys: statement.Keys{
			Fold: strings.ToLower, Facts: &chronyFacts,
			Usual: key{Repeats: statement.LastWins, Syntax: &chronyWords, True: "yes", False: "no", MayBeBare: true},
		},
		Vet:    longestLine(2040),
		Checks: checks{refuseLoneCR, refuseFlagWithValue, refuseBoolean},
	},
	Layout: statement.Layout{Delimiter: " "},
	Family: &statement.Family{
		Plans: byIncludes("a confdir or sourcedir line", "/etc/chrony.conf", "chrony.conf"), Includes: chronyIncludes, IncludesByName: true,
		Spelling: func(id string) string { return id },
	},
}

const chronyFlags = "rtcsync rtconutc manual lock_all noclientlog dumponexit nosystemcert"

var chronyFacts = facts{Traits: traits{
	{Trait: onLines, Keys: `server pool peer refclock allow deny cmdallow cmddeny broadcast hwtimestamp log bindaddress bindacqaddress
		bindcmdaddress ntsservercert ntsserverkey ntstrustedcerts confdir sourcedir`},
	{Trait: include, Keys: "include"},
	// These need no value, but may have one.
	{Trait: flag, Keys: chronyFlags + " allow deny cmdallow cmddeny local ratelimit cmdratelimit ntsratelimit"},
	{Trait: namedBy(statement.Naming{Rest: chronyOptions}), Keys: "server pool peer hwtimestamp"},
}}

// chronyOptions is what follows the name of a source.
func chronyOptions(k key) key { return flag(written(&chronyWords, " ")(k)) }

var chronyWords = statement.Syntax{
	Read: literally, Bare: notEmpty(trimmed("")), Fold: oneLine, Limits: "line breaks and outer spaces, and give a value that is not empty",
}

var isChronyFlag = words(chronyFlags)

func refuseFlagWithValue(_ *statement.Review, edit statement.Edit) error {
	if isChronyFlag(edit.Key.ID) && slices.ContainsFunc(edit.New, func(line *tree.Node) bool { return line.Kind != tree.Null }) {
		return errors.New("this key takes no value; give true to write it, or false to remove it")
	}
	return nil
}

// refuseBoolean is for a program that has no words for true and false.
func refuseBoolean(_ *statement.Review, edit statement.Edit) error {
	if edit.Given.Is(tree.Bool) && slices.ContainsFunc(edit.New, isYesOrNo) {
		return errors.New("this key takes no boolean; give its value, or use $delete")
	}
	return nil
}

func chronyIncludes(e statement.Entry, file, main string) (patterns []string) {
	suffix, readsFolders := map[string]string{"confdir": ".conf", "sourcedir": ".sources"}[e.Key.ID]
	if !readsFolders {
		return includesPattern(e, file, main)
	}
	for folder := range strings.FieldsSeq(e.Value.Text) {
		patterns = append(patterns, from(file, wildcard.Quote(folder))+"/*"+suffix)
	}
	return patterns
}
