package dialect

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Logrotate is logrotate.conf, and the files in logrotate.d.
var Logrotate = statement.Dialect{
	Name:  "logrotate",
	Files: []string{"logrotate.conf", "logrotate.d/*"},
	Oddities: []format.Oddity{{
		Pattern: `([a-z][ \t]+[a-z]|[a-z][ \t]*}|{[ \t]*[a-z]|endscript.)`, What: "several keywords, or one and a brace, on one line; give each a line of its own",
	}},
	Grammar: logrotateGrammar{},
	Rules: statement.Rules{
		Keys: statement.Keys{
			Usual: key{Repeats: statement.LastWins, Syntax: &logrotateText, True: "true", False: "false", IsUnlisted: true},
			Facts: &logrotateFacts, Adjust: adjustLogrotate,
		},
		Block:   logrotateBlock,
		KeepsCR: true, KeepsMark: true,
		Checks: checks{checkLogrotate},
	},
	Layout: statement.Layout{Delimiter: " ", Indent: "    "},
	Family: &statement.Family{
		Plans:    byIncludes("an include line", "/etc/logrotate.conf", "logrotate.conf"),
		Includes: includesPath, FolderDepth: 1, Skips: isTaboo,
	},
}

const (
	// logrotateFlags take no value. With no before them, they and logrotateOptions are off.
	logrotateFlags   = "allowhardlink compress copy copytruncate dateext delaycompress missingok renamecopy sharedscripts shred"
	logrotateOptions = "create createolddir mail olddir"
	// logrotateBare is all the other keywords that take no value.
	logrotateBare = "ifempty mailfirst maillast hourly daily monthly yearly datehourago dateyesterday ignoreduplicates"
	// logrotateTexts take the rest of the line, and logrotateWords one word.
	logrotateTexts   = "addextension compressoptions dateformat extension maxage maxsize minage minsize rotate shredcycles size start su tabooext taboopat weekly"
	logrotateWords   = "compresscmd compressext include mail olddir uncompresscmd"
	logrotateScripts = "prerotate postrotate firstaction lastaction preremove"
)

var (
	hasNoForm     = words(logrotateFlags + " " + logrotateOptions)
	isBareKeyword = words(logrotateFlags + " " + logrotateBare + " notifempty")
	isScript      = words(logrotateScripts)
	takesValue    = words(logrotateOptions + " " + logrotateTexts + " " + logrotateWords)
)

func takesNoValue(keyword string) bool {
	positive, isNegative := strings.CutPrefix(keyword, "no")
	return isBareKeyword(keyword) || isNegative && hasNoForm(positive)
}

var logrotateFacts = facts{Traits: traits{
	{Trait: lastWins, Keys: logrotateTexts},
	{Trait: written(&logrotateWord, ""), Keys: logrotateWords},
	{Trait: partedBy(" "), Keys: "create createolddir su compressoptions"},
	{Trait: octal, Keys: "create createolddir"},
	{Trait: both(eachApplies, shared), Keys: "tabooext taboopat"},
	{Trait: include, Keys: "include"},
	{Trait: written(&logrotateScript, ""), Keys: logrotateScripts},
}}

// logrotateRivals gives the ID of the other keywords that set one thing, and logrotateOpposites what false writes.
var (
	logrotateRivals = statement.Pairs(`hourly=schedule daily=schedule weekly=schedule monthly=schedule yearly=schedule size=schedule
		notifempty=ifempty maillast=mailfirst`)
	logrotateOpposites = statement.Pairs("ifempty=notifempty notifempty=ifempty mailfirst=maillast maillast=mailfirst")
)

func adjustLogrotate(block string, k key) key {
	keyword, isBare := k.ID, takesNoValue(k.ID)
	if positive, isNegative := strings.CutPrefix(keyword, "no"); isNegative && hasNoForm(positive) {
		k.ID, k.Opposite, k.Negated = positive, positive, true
	} else if hasNoForm(keyword) {
		k.Opposite = "no" + keyword
	} else {
		k.ID, k.Opposite, k.Negated = cmp.Or(logrotateRivals[keyword], keyword), logrotateOpposites[keyword], keyword == "notifempty"
	}
	if isBare || k.Opposite != "" || k.ID != keyword {
		k.Keyword, k.IsUnlisted = keyword, false
		k.TrueIsBare = isBare || keyword == "create" || keyword == "createolddir" || keyword == "weekly"
		k.MayBeBare = k.TrueIsBare
	}
	// A global counts for the blocks below it, so an earlier line may still be in use.
	if block == "" {
		k.Rank = statement.Rank{Group: "globals", IsLate: k.Include}
		if k.Repeats == statement.LastWins {
			k.Repeats = statement.RunsInOrder
		}
	}
	return k
}

// logrotateBlock names a block by its paths, in any order.
func logrotateBlock(header string) statement.Block {
	var spelt, paths []string
	for _, span := range pathsOf(header) {
		word := header[span.Start:span.End]
		spelt, paths = append(spelt, word), append(paths, strings.Trim(word, `"'`))
	}
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	return statement.Block{
		ID: strings.Join(paths, " "), Name: strings.Join(spelt, " "), Claims: paths,
		Repeats: statement.Siblings, Rank: statement.Rank{Group: "globals", IsLate: true},
	}
}

var (
	logrotateText = statement.Syntax{
		Read: literally, Limits: "line breaks, outer spaces and a first =, and give a value that is not empty",
		Bare: provided(notEmpty(trimmed("")), func(value string) bool { return value[0] != '=' }),
	}
	logrotateWord = statement.Syntax{
		Read: literally, Bare: notEmpty(trimmed(" \t\v\f")), Limits: "spaces and line breaks, and give a value that is not empty",
	}
	isSize = text.Lazily(`^\d+[kKMG]?$`)
)

func checkLogrotate(r *statement.Review, edit statement.Edit) error {
	if len(edit.New) == 0 || !edit.Changed() {
		return nil
	}
	line := edit.New[len(edit.New)-1]
	keyword := cmp.Or(line.Tag, edit.Name)
	switch {
	case len(edit.Blocks) > 1:
		return errors.New("logrotate has no block inside another; give the key a value")
	case edit.Block != "" && !strings.ContainsAny(edit.Block[:1], "/~"):
		return errors.New("a map is a block here, which its logs name; give their whole paths, or give the key a value")
	case edit.Key.IsUnlisted && len(edit.Old) == 0:
		r.Advise(edit, "logrotate 3.21 has no such keyword, and would skip it; check its spelling and its case")
	case takesNoValue(keyword) && line.Kind != tree.Null:
		return errors.New("this keyword takes no value; give true or false")
	case line.Kind == tree.Null && !adjustLogrotate(edit.Block, key{ID: keyword}).MayBeBare, line.Kind != tree.Null && edit.Given.Is(tree.Bool):
		return errors.New("this keyword takes a value, and no boolean; give one, or use $delete")
	case strings.HasSuffix(keyword, "size") && line.Kind == tree.String && !isSize().MatchString(line.Text):
		return errors.New("a size is a whole number, which k, M or G may follow; give it so")
	}
	return nil
}

var isTabooExtension = words(".bak .cfsaved .disabled .dpkg-bak .dpkg-del .dpkg-dist .dpkg-new .dpkg-old .dpkg-tmp .rpmnew .rpmorig .rpmsave .swp .ucf-dist .ucf-new .ucf-old")

// isTaboo reports a file that logrotate skips, unless tabooext says otherwise.
func isTaboo(name string) bool {
	return isTabooExtension(path.Ext(name)) || strings.HasSuffix(name, "~") || strings.HasSuffix(name, ",v") || strings.Contains(name, ".rhn-cfg-tmp-")
}
