package budget

import (
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/tree"
)

func TestEveryKindOfOutputSharesTheLimit(t *testing.T) {
	third := strings.Repeat("x", limit/3)
	var b Budget
	if b.SpendOnData(tree.NewString(third)) != nil || b.SpendOnPath(tree.Path{third, 0}) != nil {
		t.Fatal("two thirds were refused")
	}
	if err := b.Spend(len(third)); err == nil || !fault.From(err).Limit {
		t.Errorf("got %v", err)
	}
	if b.Spend(0) == nil {
		t.Error("the budget recovered")
	}
}

func TestAliasesAreNotFollowedPastTheLimit(t *testing.T) {
	bomb := tree.NewString("")
	for range 64 {
		bomb = tree.NewList(bomb, bomb)
	}
	if new(Budget).SpendOnData(bomb) == nil {
		t.Error("2^64 values were afforded")
	}
}
