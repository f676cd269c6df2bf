package userdata

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/userdata/internal/jinja"
	"github.com/inlay-config/inlay/core/value"
)

// typedTags brings the Jinja in a template's layers to cloud-init as it was typed.
// Jinja runs before YAML is read, so YAML's escapes would break it.
type typedTags struct {
	// hidden holds the tags that a plain word has stood in for.
	hidden []hiddenTag
}

type hiddenTag struct {
	text string
	from place
}

var standIn = text.Lazily(Unknown + `-jinja-(\d+)-`)

// hide returns a text layer with a word in the place of each expression.
func (t *typedTags) hide(at place, text string) string {
	line, counted := 1, 0
	return replaceTags(text, func(tag jinja.Tag) string {
		if tag.Statement {
			return text[tag.Start:tag.End]
		}
		line, counted = line+strings.Count(text[counted:tag.Start], "\n"), tag.Start
		t.hidden = append(t.hidden, hiddenTag{text[tag.Start:tag.End], at.onLine(line)})
		return fmt.Sprintf("%s-jinja-%d-", Unknown, len(t.hidden)-1)
	})
}

func replaceTags(template string, replacement func(jinja.Tag) string) string {
	tags, _ := jinja.Tags(template)
	var out strings.Builder
	end := 0
	for _, tag := range tags {
		out.WriteString(template[end:tag.Start] + replacement(tag))
		end = tag.End
	}
	return out.String() + template[end:]
}

// restore returns the merged text with each tag of the later sources as it was typed.
func (t *typedTags) restore(merged string, sources []source) string {
	typed := map[string]bool{}
	for _, s := range sources[1:] {
		eachText(s.root, nil, func(text string, _ tree.Path) {
			tags, _ := jinja.Tags(text)
			for _, tag := range tags {
				typed[text[tag.Start:tag.End]] = true
			}
		})
	}
	merged = unescapeTags(merged, typed, sources[0].given.Text())
	return standIn().ReplaceAllStringFunc(merged, func(word string) string {
		i, err := strconv.Atoi(standIn().FindStringSubmatch(word)[1])
		if err != nil || i >= len(t.hidden) {
			return word
		}
		return t.hidden[i].text
	})
}

// unescapeTags undoes YAML's escapes within the typed tags. It leaves the tags that
// stand in content, whose author has spelt them for Jinja already.
func unescapeTags(merged string, typed map[string]bool, content string) string {
	file, err := open(merged)
	if err != nil {
		return merged
	}
	merged = file.Text // without a byte order mark, which the header must not have anyway
	inContent := map[string]bool{}
	for _, tag := range append(jinjaExpression().FindAllString(content, -1), jinjaStatement().FindAllString(content, -1)...) {
		inContent[tag] = true
	}
	var out strings.Builder
	end := 0
	for _, word := range file.Words() {
		if !looksLikeJinja(word.Text) {
			continue
		}
		spelt := merged[word.Start:word.End]
		if word.Enclosed && word.Role != format.Name { // in quotes, and not a block
			spelt = respell(spelt, word.Text, func(tag, escaped string) bool { return typed[tag] && !inContent[escaped] })
		}
		out.WriteString(merged[end:word.Start] + spelt)
		end = word.End
		// Jinja swallows the line end after a statement, which would join the next line on.
		if closesStatement().MatchString(spelt) && nextLineJoins().MatchString(merged[end:]) {
			out.WriteString(lineEnd(merged[end:]))
		}
	}
	return out.String() + merged[end:]
}

var (
	closesStatement = text.Lazily(`[^-+]%\}$`)
	nextLineJoins   = text.Lazily(`^\r?\n(#| *[^\s#])`)
)

// respell returns a quoted scalar's spelling with the wanted tags of its text unescaped.
func respell(spelt, text string, wanted func(tag, escaped string) bool) string {
	escape := strings.NewReplacer("'", "''").Replace
	if spelt[0] == '"' {
		escape = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace
	}
	var out strings.Builder
	tags, _ := jinja.Tags(text)
	for _, tag := range tags {
		typed := text[tag.Start:tag.End]
		escaped := escape(typed)
		if before, after, found := strings.Cut(spelt, escaped); found && wanted(typed, escaped) {
			out.WriteString(before + typed)
			spelt = after
		}
	}
	return out.String() + spelt
}

// origin returns the place, among the inputs, of the braces with which rest starts.
func (t *typedTags) origin(rest string, sources []source) place {
	// Only this much is sure to be spelt as it was typed.
	braces := rest[:strings.IndexAny(rest+"\n", "\"'\\\r\n")]
	if before, _, closed := strings.Cut(braces, "}"); closed {
		braces = before + "}"
	}
	tags, _ := jinja.Tags(rest)
	if len(tags) > 0 && tags[0].Start == 0 && !strings.Contains(rest[:tags[0].End], "\n") {
		braces = rest[:tags[0].End]
	}
	for _, tag := range t.hidden {
		if strings.HasPrefix(tag.text, braces) {
			return tag.from
		}
	}
	for _, s := range sources {
		if at := strings.Index(s.given.Text(), braces); at >= 0 && s.given.Kind() == value.KindString {
			return s.at.onLine(lineAt(s.given.Text(), at))
		}
		if found, path := s.root.Find(func(n *tree.Node) bool { return strings.Contains(n.Text, braces) }); found != nil {
			return s.place(path)
		}
	}
	return sources[0].at
}
