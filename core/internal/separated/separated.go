// Package separated reads one text as a list, and writes it back with the text
// between its items kept.
package separated

import (
	"errors"
	"iter"
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/text"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// ErrNoItem refuses a text that could not be found again between separators.
var ErrNoItem = errors.New("an item is empty, holds the separator or has spaces around it; give each item on its own")

// List is a text cut into items.
type List struct {
	text  string
	spans []text.Span
	// usual is what goes before a new item.
	usual string
	// hasOpenQuote reports a quote that later text could close.
	hasOpenQuote bool
}

// Split cuts s at the separator. Blanks around an item are no part of it, and a
// separator of blanks stands for any run of them.
func Split(s, separator string) List {
	return SplitMasked(s, s, separator, false)
}

// SplitMasked is Split by a mask as long as s, which has blanks for what lies
// between items and letters for what holds one together. With orBlanks, blanks
// part items as the separator does.
func SplitMasked(s, mask, separator string, orBlanks bool) List {
	mark := strings.TrimSpace(separator)
	var pieces iter.Seq[string]
	switch {
	case separator == "\n":
		pieces = strings.SplitSeq(mask, "\n")
	case mark == "":
		pieces = strings.FieldsFuncSeq(mask, isSpace)
	case orBlanks:
		pieces = strings.FieldsFuncSeq(strings.ReplaceAll(mask, mark, " "), isSpace)
	default:
		pieces = strings.SplitSeq(mask, mark)
	}
	list, end := List{text: s}, 0
	for piece := range pieces {
		if piece = strings.TrimFunc(piece, isSpace); piece != "" {
			start := end + strings.Index(mask[end:], piece)
			end = start + len(piece)
			list.spans = tree.Push(list.spans, text.Span{Start: start, End: end})
		}
	}
	list.usual = list.usualGap(separator, mark)
	if end := strings.LastIndexByte(list.usual, '\n'); mark == "" && strings.Contains(list.usual[:max(end, 0)], "#") {
		list.usual = list.usual[end:] // a comment between two words is not repeated
	}
	return list
}

// MaxItems is the most items that a list in text may have, since each takes far more memory than its text.
const MaxItems = 1_000_000

// TooMany returns the refusal of more than MaxItems.
func TooMany() error {
	return fault.Limit(0, "this string holds more than the limit of one million items; split it")
}

// CheckCount refuses values that may be cut into more than MaxItems between them.
func CheckCount(separator string, values ...*tree.Node) error {
	size := 0
	for _, value := range values {
		size += len(value.Text)
	}
	if size <= MaxItems {
		return nil
	}
	items, mark := 0, strings.TrimSpace(separator)
	for _, value := range values {
		if items += count(value.Text, mark); items > MaxItems {
			return TooMany()
		}
	}
	return nil
}

// count returns the most items that s may be cut into, and takes no memory.
func count(s, mark string) (words int) {
	for range strings.FieldsFuncSeq(s, isSpace) {
		words++
	}
	if mark == "" {
		return words
	}
	return max(words, strings.Count(s, mark)+1)
}

func isSpace(r rune) bool { return r == ' ' || r >= '\t' && r <= '\r' }

// usualGap returns the first gap that holds the mark, or else the first of all.
func (l List) usualGap(separator, mark string) string {
	if last := len(l.spans) - 1; separator == "\n" && last > 0 {
		// A new line is indented as the last one is.
		gap := l.gapBefore(last)
		end := strings.LastIndexByte(gap, '\n')
		return gap[len(strings.TrimSuffix(gap[:max(end, 0)], "\r")):]
	}
	for i := 1; i < len(l.spans); i++ {
		switch count := strings.Count(l.gapBefore(i), mark); {
		case mark == "" || count == 1:
			return l.gapBefore(i)
		case count > 1:
			return separator
		}
	}
	if len(l.spans) > 1 {
		return l.gapBefore(1)
	}
	return separator
}

func (l List) gapBefore(i int) string { return l.text[l.spans[i-1].End:l.spans[i].Start] }

// Items returns the text of each item.
func (l List) Items() []string {
	items := make([]string, len(l.spans))
	for i, span := range l.spans {
		items[i] = l.text[span.Start:span.End]
	}
	return items
}

// Spans returns where each item stands.
func (l List) Spans() []text.Span { return l.spans }

// New is the index of an item that the list did not have.
const New = -1

// Item is one item of an edited list.
type Item struct {
	Text string
	// Index is its place in [List.Items], or New.
	Index int
}

// Join returns the text that holds the items. It pays for the gaps that it repeats:
// the items were paid for as a layer, or as the text that was cut.
func (l List) Join(items []Item, b *budget.Budget) (string, error) {
	if len(items) == 0 {
		return "", nil
	}
	var out budget.Builder
	lead, tail := "", ""
	if len(l.spans) > 0 {
		lead, tail = l.text[:l.spans[0].Start], l.text[l.spans[len(l.spans)-1].End:]
	}
	err := b.Write(onceJoined, func() (made int, _ error) {
		for i, item := range items {
			switch {
			case i == 0:
				out.Add(lead)
			case item.Index > 0:
				out.Add(l.gapBefore(item.Index))
			case len(items) == len(l.spans): // it takes another's place
				out.Add(l.gapBefore(i))
			default:
				out.Add(l.usual)
				made += len(l.usual)
			}
			out.Add(item.Text)
		}
		out.Add(tail)
		return made, nil
	})
	return out.String(), err
}

const onceJoined = "with its items joined"

// Place returns the edited items, each with the place that it had among the held ones.
func Place(edited, held []*tree.Node) []Item {
	places := make(map[*tree.Node]int, len(held))
	for i, item := range held {
		places[item] = i
	}
	items := make([]Item, len(edited))
	for i, item := range edited {
		items[i] = Item{Text: item.Text, Index: New}
		if place, had := places[item.Origin()]; had {
			items[i].Index = place
		}
	}
	return items
}
