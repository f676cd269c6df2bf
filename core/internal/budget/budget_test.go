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

func TestWritePaysForEachText(t *testing.T) {
	var b Budget
	for i, fits := range []bool{true, true, false} {
		if err := b.Write("", func() (int, error) { return limit / 2, nil }); (err == nil) != fits {
			t.Errorf("half %d: got %v", i+1, err)
		}
	}
}

func TestWriteHidesNoBug(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("another panic was taken for an overflow")
		}
	}()
	_ = new(Budget).Write("", func() (int, error) { panic("a bug") })
}
