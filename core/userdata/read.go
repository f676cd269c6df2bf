package userdata

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// read returns what cloud-config text says. It refuses valid YAML that
// cloud-init would drop, in whole or in part. Every check gets its data from here,
// so the budget pays for each use of an alias before any check follows it.
func read(text string, b *budget.Budget) (*tree.Node, error) {
	if kindOf(text) == template {
		text = maskJinja(text)
	}
	file, err := open(text)
	if err == nil {
		err = b.SpendOnData(file.Roots()[0])
	}
	if err == nil {
		err = checkReadable(file)
	}
	if err != nil {
		return nil, err
	}
	return file.Roots()[0], nil
}

const dropped = "cloud-init would drop the whole document, since "

// checkReadable refuses what our parser takes and cloud-init's, PyYAML, does not.
func checkReadable(file format.File) error {
	if len(file.Roots()) > 1 {
		return fault.At(nil, "cloud-init drops cloud-config that holds a second YAML document; remove the --- line, or give each as a layer")
	}
	root, source, words := file.Roots()[0], text.Source(file.Text), file.Words()
	if node, path := root.Find(func(n *tree.Node) bool { return whyUnreadable(n) != "" }); node != nil {
		return fault.At(path, dropped+"%s", whyUnreadable(node))
	}
	return cmp.Or(checkWords(source, words), checkTabs(source, words))
}

var (
	safeTag = text.Lazily(`^(!?|(!!|!<tag:yaml.org,2002:)(str|int|float|bool|null|seq|map|set|omap|pairs|binary|timestamp|python/unicode)>?)$`)
	date    = text.Lazily(`^\d{4}-\d\d-\d\d`)
)

func whyUnreadable(n *tree.Node) string {
	for entry := range n.Entries() {
		if !utf8.ValidString(entry.Key) { // how the parser names a key that is no scalar
			return "a key here is a map or a list; if these are {{ placeholders }} in content, set vars, or else quote them"
		}
	}
	if !safeTag().MatchString(n.Tag) {
		return "it knows no such tag; quote a value that starts with !"
	}
	if n.Kind != tree.Opaque || n.Tag != "" {
		return ""
	}
	if n.Text == "=" || n.Text == "<<" {
		return "it cannot read this value bare; quote it"
	}
	if day := date().FindString(n.Text); day != "" {
		if _, err := time.Parse(time.DateOnly, day); err != nil {
			return "this is a date that does not exist; correct it, or quote it"
		}
	}
	return ""
}

var escapedApostrophe = text.Lazily(`^"([^\\]|\\[^'])*\\'`)

func checkWords(source text.Source, words []format.Word) error {
	topKeys, anchors := map[string]bool{}, map[string]bool{}
	for _, word := range words {
		var problem string
		switch {
		case word.Role != format.Name && escapedApostrophe().MatchString(source.Slice(word.Span)):
			problem = dropped + `it knows no escape \' in double quotes; leave out the backslash, or double it`
		case word.Role == format.Name && !word.Enclosed && strings.HasPrefix(word.Text, "&"):
			if anchors[word.Text] {
				problem = dropped + "an earlier anchor has this name; rename one"
			}
			anchors[word.Text] = true
		case word.Role == format.Key && word.Text != "<<" && source.LineStart(word.Start) == word.Start:
			if topKeys[word.Text] { // as where two files were pasted together
				problem = "this key is given twice, and cloud-init keeps only the last; join the two, or give each as a layer"
			}
			topKeys[word.Text] = true
		}
		if problem != "" {
			return fault.OnLine(source.Line(word.Start), "%s", problem)
		}
	}
	return nil
}

var commentOrTab = text.Lazily(`(?m)(^| )#.*|\t`)

// checkTabs refuses a tab anywhere but in quotes, a block or a comment.
func checkTabs(source text.Source, words []format.Word) error {
	end := format.Word{Span: text.Span{Start: len(source), End: len(source)}, Enclosed: true}
	start := 0
	for _, word := range append(words, end) {
		if !word.Enclosed {
			continue
		}
		between := source.Slice(text.Span{Start: start, End: word.Start})
		for _, found := range commentOrTab().FindAllStringIndex(between, -1) {
			if between[found[0]] == '\t' {
				return fault.OnLine(source.Line(start+found[0]), dropped+"this line has a tab outside quotes; use spaces, or quote the value")
			}
		}
		start = word.End
	}
	return nil
}
