package suggest

import "strings"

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
