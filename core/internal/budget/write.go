package budget

import (
	"errors"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
)

// MaxText is the most bytes that one text may have.
const MaxText = 32 << 20

// ErrTooLarge refuses more than MaxText.
var ErrTooLarge = errors.New("it is larger than the limit of 32 MiB; split it")

// overflow is what a [Counter] panics with, for [Budget.Write].
type overflow struct{}

// Write is the one way to make text that may be far larger than what it is made from.
// It runs write, stops it once a text passes MaxText, and pays for the bytes that it made.
// Indentation and aliases multiply output inside deep recursion, where no writer
// should have to ask after each word. The refusal opens with when.
func (b *Budget) Write(when string, write func() (made int, err error)) (err error) {
	defer func() {
		switch cause := recover(); cause {
		case nil:
		case overflow{}:
			err = fault.At(nil, "%s, %s", when, ErrTooLarge)
		default:
			panic(cause)
		}
	}()
	made, err := write()
	if err != nil {
		return err
	}
	return b.Spend(made)
}

// Counter counts the bytes of one text inside [Budget.Write].
type Counter int

// Add counts a piece.
func (c *Counter) Add(piece string) {
	if *c += Counter(len(piece)); *c > MaxText {
		panic(overflow{})
	}
}

// Builder builds a text inside [Budget.Write]. The zero Builder is empty.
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
