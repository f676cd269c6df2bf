package engine

import (
	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/fault"
)

// A request may parse its content again this often, and this many bytes besides.
const parses, spareParsing = 16, 6 << 20

// account is what one request may still do, the documents inside its strings included.
type account struct {
	budget.Budget
	// parsing is the text that it may still parse again.
	parsing int
}

func newAccount(content string) *account {
	return &account{parsing: parses*len(content) + spareParsing}
}

// spendOnParse pays for parsing text that was parsed before.
func (a *account) spendOnParse(bytes int) error {
	if a.parsing -= bytes; a.parsing < 0 {
		return fault.Limit(0, "the request reads its text again more than the limit of 16 times and 6 MiB, "+
			"once for each layer that changes an anchor or has $as; put those changes in fewer layers")
	}
	return nil
}
