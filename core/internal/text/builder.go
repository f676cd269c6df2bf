package text

import "strings"

// MaxSize is the most bytes that a text may have, and so that an edit may write.
const MaxSize = 32 << 20

// overflow is what a [Counter] panics with, for [Bounded].
type overflow struct{}

// Bounded runs write, and reports false if that was stopped for making more than
// MaxSize of text. Indentation and aliases multiply output inside deep recursion,
// where no writer should have to ask after each word.
func Bounded(write func()) (fits bool) {
	defer func() {
		switch cause := recover(); cause {
		case nil:
			fits = true
		case overflow{}:
		default:
			panic(cause)
		}
	}()
	write()
	return true
}

// Counter counts the bytes of new text inside [Bounded].
type Counter int

// Add counts a piece.
func (c *Counter) Add(piece string) {
	if *c += Counter(len(piece)); *c > MaxSize {
		panic(overflow{})
	}
}

// Builder builds new text inside [Bounded]. The zero Builder is empty.
type Builder struct {
	out     strings.Builder
	written Counter
}

// Add appends the pieces.
func (b *Builder) Add(pieces ...string) {
	for _, piece := range pieces {
		b.written.Add(piece)
		b.out.Grow(len(piece)) // by doubling, which leaves less garbage than append does
		b.out.WriteString(piece)
	}
}

func (b *Builder) String() string { return b.out.String() }
