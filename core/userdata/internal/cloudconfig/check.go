// Package cloudconfig knows what cloud-init's modules read, and finds what they
// would ignore or trip over.
package cloudconfig

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	coretext "github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/internal/suggest"
)

// Unknown stands in text for what is filled later, at apply or at boot.
const Unknown = "inlay-unknown-value"

// MaxFindings bounds what one document can give.
const MaxFindings = 50

// Finding is a likely mistake. Its message never holds a value.
type Finding struct {
	Path    tree.Path
	Message string
	// Advisory says that it goes wrong only on some images.
	Advisory bool
	// NullKey says that it is a key with a null for its value.
	NullKey bool
}

// Options say how much of a document can be judged.
type Options struct {
	// Partial says that an empty map may be a value that is not known yet, and
	// that any map outside a list may yet gain keys.
	Partial bool
	// OwnSchema leaves names and types to a schema of the user's.
	OwnSchema bool
}

// Check returns the likely mistakes in a document, as PyYAML would read it.
func Check(root *tree.Node, options Options) []Finding {
	c := checker{Options: options}
	if !root.Is(tree.Map) {
		return nil
	}
	if !c.OwnSchema {
		c.check(root, document(), nil)
	}
	c.checkFiles(root)
	if !c.Partial { // an unknown layer may mend these
		c.checkAppends(root)
		c.checkDefaultUser(root)
	}
	c.checkCommands(root)
	return c.findings
}

// IsKey reports whether cloud-init reads this key at the top of a document.
func IsKey(name string) bool {
	_, known := document().keys[name]
	return known
}

type checker struct {
	Options
	findings []Finding
}

func (c *checker) add(path tree.Path, format string, args ...any) {
	c.record(false, path, fmt.Sprintf(format, args...))
}

func (c *checker) advise(path tree.Path, message string) { c.record(true, path, message) }

func (c *checker) record(advisory bool, path tree.Path, message string) {
	if len(c.findings) < MaxFindings {
		c.findings = append(c.findings, Finding{Path: path, Message: message, Advisory: advisory})
	}
}

func (c *checker) isUnknown(n *tree.Node) bool {
	return n != nil && (strings.Contains(n.Text, Unknown) || (c.Partial && n.Kind == tree.Map && n.IsEmpty()))
}

func (c *checker) check(n *tree.Node, want *shape, path tree.Path) {
	if want == nil || c.isUnknown(n) || len(c.findings) == MaxFindings {
		return
	}
	switch got := kindOf(n); {
	case got&want.kinds == 0:
		c.add(path, "YAML reads this as %s, and cloud-init needs %s%s", got, want.kinds&^isNull, typeRemedy(got, want.kinds))
		_, isKey := path[len(path)-1].(string)
		c.findings[len(c.findings)-1].NullKey = isKey && got == isNull
	case got == isText && want.words != nil && !slices.Contains(want.words, n.Text):
		c.add(path, "cloud-init does not know this word; write one of %s", strings.Join(want.words, ", "))
	case got == isText && want.form != nil && !want.form.MatchString(n.Text):
		c.add(path, "cloud-init cannot read this; write it like %s", want.examples)
	case got == isList:
		for i, item := range n.Items {
			c.check(item, want.items, path.With(i))
		}
	case got == isMap:
		c.checkKeys(n, want, path)
	}
}

func typeRemedy(got, want kinds) string {
	switch {
	case got == isNull:
		return "; give it a value, or remove it"
	case want&isText != 0 && got != isList:
		return "; put it in quotes"
	case want&isList != 0 && got != isList:
		return "; put a dash or brackets around it"
	case want&isFlag != 0:
		return "; write true or false, without quotes"
	case want&isNumber != 0:
		return "; write it without quotes"
	case want&isText != 0:
		return "; write one string, in quotes if it starts with a bracket"
	}
	return "; write it as keys with values"
}

func (c *checker) checkKeys(n *tree.Node, want *shape, path tree.Path) {
	meant := map[string]bool{}
	for entry := range n.Entries() {
		if len(c.findings) == MaxFindings {
			return
		}
		at := path.With(entry.Key)
		if known, found := want.keys[entry.Key]; found {
			c.check(entry.Value, known, at)
		} else if strings.Contains(entry.Key, Unknown) {
			return // it may be any key
		} else if hint := hintFor(entry.Key, want, path); hint != "" {
			c.add(at, "cloud-init ignores this key; %s", hint)
			name, _ := suggest.Meant(entry.Key, want.names())
			meant[name] = true
		} else {
			c.check(entry.Value, want.others, at)
		}
	}
	if c.Partial && !slices.ContainsFunc(path, func(step any) bool { _, isIndex := step.(int); return isIndex }) {
		return
	}
	for _, names := range want.required {
		if !slices.ContainsFunc(names, func(name string) bool { return meant[name] || n.Get(name) != nil }) {
			c.add(path, "cloud-init needs the key %s here; add it", names[0])
		}
	}
}

// names leaves out the old spellings with a dash, so that none is suggested.
func (s *shape) names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.keys)), func(name string) bool {
		current := strings.ReplaceAll(name, "-", "_")
		return current != name && s.keys[current] != nil
	})
}

// hints are for the wrong keys that the nearest name would not mend, by the
// top-level key above them.
var hints = map[[2]string]string{
	{"", "network"}:         "it takes network config only from the cloud or the image, so write the network's own file with write_files",
	{"write_files", "mode"}: "did you mean permissions?",
}

// hintFor returns the remedy for a key that the shape does not name, or "" if the
// key is fine there.
func hintFor(key string, want *shape, path tree.Path) string {
	names := want.names()
	if want.open {
		if _, near := suggest.Nearest(strings.ToLower(key), names, min(len(key)/4, 2)); !near {
			return ""
		}
	}
	above, otherwise := "", "remove it, or give a schema that knows it"
	if len(path) > 0 {
		above, otherwise = fmt.Sprint(path[0]), "the keys here are "+strings.Join(names, ", ")
	}
	return cmp.Or(hints[[2]string{above, key}], suggest.Hint(key, names, otherwise))
}

// These are YAML 1.1's forms, which PyYAML follows.
var (
	yaml11Number = coretext.Lazily(`^[-+]?(0b[01_]+|0[0-7_]+|0x[\da-fA-F_]+|[1-9][\d_]*(:[0-5]?\d)*|\d[\d_]*(:[0-5]?\d)*\.[\d_]*([eE][-+]\d+)?)$`)
	yaml11Date   = coretext.Lazily(`^\d{4}-(\d\d-\d\d$|\d\d?-\d\d?[Tt \t]+\d)`)
)

func kindOf(n *tree.Node) kinds {
	switch n.Kind {
	case tree.Null:
		return isNull
	case tree.Bool:
		return isFlag
	case tree.Int, tree.Float:
		return isNumber
	case tree.List:
		return isList
	case tree.Map:
		return isMap
	case tree.Opaque:
		switch {
		case n.Tag != "" && !strings.Contains(n.Tag, "binary"):
			return isText | isFlag | isNumber // the tag was chosen on purpose
		case slices.Contains([]string{"yes", "no", "on", "off"}, strings.ToLower(n.Text)):
			return isFlag
		case n.Tag == "" && yaml11Number().MatchString(n.Text):
			return isNumber
		case yaml11Date().MatchString(n.Text):
			return isDate
		}
	case tree.String:
	}
	return isText
}
