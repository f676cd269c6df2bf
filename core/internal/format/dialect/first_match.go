package dialect

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
)

// firstMatch is how the rows of a table match a login, where the first that does decides.
type firstMatch struct {
	// criteria must all hold for a row to match.
	criteria []criterion
	// decision names the columns that say what a match leads to.
	decision []string
}

// criterion is one thing that a row asks of a login, such as its user.
type criterion struct {
	// parts returns the alternatives that a row gives.
	parts func(row) []string
	// holds reports whether a row matches all that one part of another does, as far as their words can tell.
	holds func(r row, part string) bool
}

// isCovered reports whether another row matches every login that a row does.
func (m firstMatch) isCovered(r, other row) bool {
	return !slices.ContainsFunc(m.criteria, func(c criterion) bool {
		return slices.ContainsFunc(c.parts(r), func(part string) bool { return !c.holds(other, part) })
	})
}

// warnOfUnreached is for the rows that a layer adds or gives a decision, where those above leave them no login.
func (m firstMatch) warnOfUnreached(rows *statement.Rows) error {
	var above []int
	s := search{rows: rows.Now, left: maxComparisons}
	for i, r := range rows.Now {
		if rows.IsNew(i) || rows.Given(i, m.decision[0]) != nil {
			deciders := s.deciders(r, above, m.criteria)
			differs := func(other int) bool {
				return slices.ContainsFunc(m.decision, func(column string) bool { return rows.Now[other].Text(column) != r.Text(column) })
			}
			if deciders != nil && (rows.IsNew(i) || slices.ContainsFunc(deciders, differs)) {
				rows.Warn("[%d]: earlier rows match all that this one does, so it is never reached; put it above row %d with $before", i, slices.Min(deciders))
			}
		}
		above = append(above, i)
	}
	return nil
}

// maxComparisons bounds the search in a huge table, which is worth no more than a warning.
const maxComparisons = 1_000_000

type search struct {
	rows []row
	// left counts down the comparisons.
	left int
}

// deciders returns those of some rows that are the first to match a login of r, or nil if a login is left that none matches.
func (s *search) deciders(r row, among []int, criteria []criterion) (deciders []int) {
	if len(among) == 0 || s.left < 0 {
		return nil
	}
	if len(criteria) == 0 {
		return among[:1]
	}
	for _, part := range criteria[0].parts(r) {
		s.left -= len(among)
		holding := slices.DeleteFunc(slices.Clone(among), func(other int) bool { return !criteria[0].holds(s.rows[other], part) })
		found := s.deciders(r, holding, criteria[1:])
		if found == nil {
			return nil
		}
		deciders = append(deciders, found...)
	}
	return deciders
}

// holdsHost reports whether a network holds an address or a smaller network, or a domain such as .example.org a name.
func holdsHost(wider, other string) bool {
	outer, err := netip.ParsePrefix(wider)
	if err != nil {
		return strings.EqualFold(wider, other) || strings.HasPrefix(wider, ".") && strings.HasSuffix(strings.ToLower(other), strings.ToLower(wider))
	}
	if address, err := netip.ParseAddr(other); err == nil {
		return outer.Contains(address)
	}
	inner, err := netip.ParsePrefix(other)
	return err == nil && outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr())
}
