// Package budget bounds what one request may produce. Aliases, matches and long
// keys multiply their input, so a limit on the input alone bounds nothing.
package budget

import (
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/tree"
)

const (
	// limit lets the largest layer be merged into the largest result, with its changes.
	limit = 96 << 20
	// overhead is what a value costs apart from its text.
	overhead = 16
)

// Budget counts one request's output, in bytes. The zero Budget is unspent, and
// a nil one has no limit.
type Budget struct {
	spent int
	// parsing is the text that the request may still read again.
	parsing int
}

// New returns the budget of a request whose content has this size.
func New(size int) *Budget {
	const times, spare = 16, 6 << 20
	return &Budget{parsing: times*size + spare}
}

// SpendOnParse pays for reading text that was read before.
func (b *Budget) SpendOnParse(bytes int) error {
	b.parsing -= bytes
	if b.parsing < 0 {
		return fault.Limit(0, "the request reads its text again more than the limit of 16 times and 6 MiB, "+
			"once for each layer that changes an anchor or has $as; put those changes in fewer layers")
	}
	return nil
}

// Spend pays for output, and fails from the moment that the limit is passed.
func (b *Budget) Spend(bytes int) error {
	if b == nil {
		return nil
	}
	if b.spent += bytes; b.spent > limit {
		return fault.Limit(0, "the request makes more than the limit of 96 MiB of output, "+
			"counting each use of an alias, each matched document and each change's path; split it")
	}
	return nil
}

// SpendOnPass pays for a look at each of some items.
func (b *Budget) SpendOnPass(items int) error { return b.Spend(2 * items) }

// SpendOnData pays for one use of n, with its aliases written out. It stops at the limit.
func (b *Budget) SpendOnData(n *tree.Node) error {
	if b == nil {
		return nil
	}
	if err := b.Spend(overhead + len(n.Text) + len(n.Tag)); err != nil {
		return err
	}
	for _, item := range n.Items {
		if err := b.SpendOnData(item); err != nil {
			return err
		}
	}
	for entry := range n.Entries() {
		b.spent += len(entry.Key)
		if err := b.SpendOnData(entry.Value); err != nil {
			return err
		}
	}
	return nil
}

// SpendOnPath pays for a change or a warning that names a path.
func (b *Budget) SpendOnPath(path tree.Path) error {
	size := 0
	for _, step := range path {
		key, _ := step.(string)
		size += overhead + len(key)
	}
	return b.Spend(size)
}
