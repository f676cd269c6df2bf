// Package suggest finds the name that a mistyped one was meant to be.
package suggest

import "strings"

// Nearest returns the candidate that the fewest slips turn into name, if that
// takes at most limit. A slip adds, drops or changes a letter, or swaps two.
func Nearest(name string, candidates []string, limit int) (nearest string, found bool) {
	for _, candidate := range candidates {
		if max(len(name)-len(candidate), len(candidate)-len(name)) > limit {
			continue
		}
		if slips := distance(name, candidate); slips <= limit {
			nearest, found, limit = candidate, true, slips-1
		}
	}
	return nearest, found
}

func distance(a, b string) int {
	older, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, above, row = above, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := above[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(change, above[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}

// Meant returns the candidate that name was most likely meant to be: one that is a
// few slips away, or else one that has name as its first or last words. Letter
// case, and a dash for an underscore, count for nothing.
func Meant(name string, candidates []string) (meant string, found bool) {
	name = fold(name)
	limit := min(len(name)/3+1, 3)
	for _, candidate := range candidates {
		folded := fold(candidate)
		if _, near := Nearest(name, []string{folded}, limit); near {
			meant, found, limit = candidate, true, distance(name, folded)-1
		}
	}
	if found {
		return meant, true
	}
	for _, candidate := range candidates {
		if folded := fold(candidate); strings.HasSuffix(folded, "_"+name) || strings.HasPrefix(folded, name+"_") {
			return candidate, true
		}
	}
	return "", false
}

func fold(name string) string { return strings.ReplaceAll(strings.ToLower(name), "-", "_") }

// Hint asks whether name was meant to be one of the candidates. It returns
// otherwise if none is near.
func Hint(name string, candidates []string, otherwise string) string {
	if meant, found := Meant(name, candidates); found {
		return "did you mean " + meant + "?"
	}
	return otherwise
}
