package dialect

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format/statement"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// jumpOf returns how many rows an action skips, or 0.
func jumpOf(action string) int {
	rows, err := strconv.ParseUint(action, 10, 16)
	if err != nil {
		return 0
	}
	return int(rows)
}

// isPAMInclude reports a row that stands for any number of others. A substack counts as one.
func isPAMInclude(r row) bool { return r.Text("type") == pamInclude || r.Text("control") == "include" }

// stack is the rows of one type, in order.
type stack struct {
	rows []row
	// places holds the index of each row.
	places map[statement.RowID]int
	// nextInclude holds, for each index and for the end, that of the first include from there on, or the end.
	nextInclude []int
}

func stackOf(all []row, name string) *stack {
	s := &stack{places: map[statement.RowID]int{}}
	for _, r := range all {
		if own := pamStack(r); own == name || own == "" {
			s.places[r.ID()], s.rows = len(s.rows), append(s.rows, r)
		}
	}
	s.nextInclude = slices.Repeat([]int{len(s.rows)}, len(s.rows)+1)
	for i, r := range slices.Backward(s.rows) {
		s.nextInclude[i] = s.nextInclude[i+1]
		if isPAMInclude(r) {
			s.nextInclude[i] = i
		}
	}
	return s
}

// crossesInclude reports whether one stands among some rows after an index.
func (s *stack) crossesInclude(from, rows int) bool {
	return s.nextInclude[from+1] < min(from+1+rows, len(s.rows))
}

// keepJumps counts each jump again, so that it lands on the row that it did. One that the layer gave is final, and must land well.
func keepJumps(rows *statement.Rows) error {
	before, after := map[string]*stack{}, map[string]*stack{}
	for i, r := range rows.Now {
		name, pairs := pamStack(r), pamActions(r.Text("control"))
		if after[name] == nil {
			before[name], after[name] = stackOf(rows.Old, name), stackOf(rows.Now, name)
		}
		from, wasThere := before[name].places[r.ID()]
		for j, pair := range pairs {
			result, action, _ := strings.Cut(pair, "=")
			jump := jumpOf(action)
			var err error
			switch {
			case jump == 0:
				continue
			case !wasThere || rows.Given(i, "control") != nil:
				err = after[name].judgeJump(r, result, jump)
			default:
				jump, err = recount(rows, before[name], after[name], from, jump)
			}
			if err != nil {
				return fault.At(tree.Path{i, "control"}, "%s", err)
			}
			pairs[j] = result + "=" + strconv.Itoa(jump)
		}
		if control := "[" + strings.Join(pairs, " ") + "]"; pairs != nil && !slices.Equal(pairs, pamActions(r.Text("control"))) {
			rows.Set(i, "control", control)
		}
	}
	return nil
}

func (s *stack) judgeJump(r row, result string, jump int) error {
	from := s.places[r.ID()]
	switch target := from + 1 + jump; {
	case s.crossesInclude(from, jump):
	case target > len(s.rows):
		return errors.New("this jump lands past the end of its stack, which fails every login; count the rows that it should skip")
	case target < len(s.rows) && result == "success" && path.Base(s.rows[target].Text("module")) == "pam_deny.so":
		return errors.New("this jump sends a success to pam_deny; count the rows that it should skip, or leave control out to have them counted")
	}
	return nil
}

// recount returns the jump that reaches the same row after the edit, or the next that stays.
func recount(rows *statement.Rows, before, after *stack, from, jump int) (int, error) {
	start := after.places[before.rows[from].ID()]
	const remedy = "; give this row's control yourself"
	if before.crossesInclude(from, jump) || from+1+jump > len(before.rows) {
		// Its target is not known, so all that it may reach must be as it was.
		if !slices.Equal(before.reach(from, jump), after.reach(start, jump)) {
			return 0, errors.New("this jump crosses an include or the end, so its target cannot be kept" + remedy)
		}
		return jump, nil
	}
	target := len(after.rows)
	for _, r := range before.rows[from+1+jump:] {
		if place, stays := after.places[r.ID()]; stays {
			target = place
			break
		}
	}
	switch now := target - start - 1; {
	case now < 1:
		return 0, errors.New("this jump would have no row left to skip, or would have to go back" + remedy)
	case after.crossesInclude(start, now):
		return 0, errors.New("this jump would cross an include, so its target cannot be kept" + remedy)
	case now != jump && rows.UnreadableLine() > 0:
		return 0, fmt.Errorf("line %d is no row, and PAM may count it, so this jump cannot be kept; correct or remove that line", rows.UnreadableLine())
	default:
		return now, nil
	}
}

// reach returns the rows that a jump may skip or land on, however few its includes hold.
func (s *stack) reach(from, jump int) (reached []statement.RowID) {
	for _, r := range s.rows[from+1:] {
		if jump < 0 {
			break
		}
		reached = append(reached, r.ID())
		if !isPAMInclude(r) {
			jump--
		}
	}
	return reached
}
