package separated

import (
	"strings"

	"github.com/inlay-config/inlay/core/internal/budget"
)

// Appender adds items to the end of a list, at a cost that does not grow with the list.
type Appender struct {
	separator string
	out       budget.Builder
	// start is the text that out has yet to take.
	start string
	// last is the last item with the gap before it.
	usual, last, tail string
	hasOpenQuote      bool
}

// Appender returns one for a list that [SplitQuoted] cut at the separator. It is nil
// where new items would change the usual gap, or the text that is there.
func (l List) Appender(separator string) *Appender {
	count := len(l.spans)
	if count < 2 {
		return nil
	}
	end := l.spans[count-1].End
	if !strings.HasPrefix(l.usual, l.text[end:]) {
		return nil
	}
	return &Appender{
		separator: separator, start: l.text, hasOpenQuote: l.hasOpenQuote,
		usual: l.usual, last: l.text[l.spans[count-2].End:end], tail: l.text[end:],
	}
}

// Append returns what [List.Join] would with these items last. It returns "" if they might not
// read back as themselves, and is then of no more use.
func (a *Appender) Append(items []string, b *budget.Budget) (joined string, err error) {
	err = b.Write(onceJoined, func() (made int, _ error) {
		a.out.Add(a.start)
		a.start = ""
		for _, item := range items {
			added := a.usual + item
			end := SplitQuoted(a.last+added+a.tail, a.separator)
			if found := end.Items(); a.hasOpenQuote && strings.ContainsAny(added, `"'`) || len(found) != 2 || found[1] != item {
				return made, nil
			}
			a.out.Add(added[len(a.tail):], a.tail)
			a.last, a.hasOpenQuote, made = added, a.hasOpenQuote || end.hasOpenQuote, made+len(a.usual)
		}
		joined = a.out.String()
		return made, nil
	})
	return joined, err
}
