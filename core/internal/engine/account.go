package engine

import "github.com/inlay-config/inlay/core/internal/budget"

const (
	// freeParses is how often a request may parse its content again at no cost.
	freeParses = 16
	// parseCost is what a byte beyond that costs. Parsing is slower than writing.
	parseCost = 4
)

// account is what one request may still do, the documents inside its strings included.
type account struct {
	budget.Budget
	// free is the text that it may still parse again at no cost.
	free int
}

func newAccount(content string) *account { return &account{free: freeParses * len(content)} }

// spendOnParse pays for parsing text that was parsed before.
func (a *account) spendOnParse(bytes int) error {
	free := min(bytes, a.free)
	a.free -= free
	return a.Spend(parseCost * (bytes - free))
}
