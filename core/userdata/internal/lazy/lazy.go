// Package lazy keeps patterns out of the start-up of runs that build no userdata.
package lazy

import (
	"regexp"
	"sync"
)

// Pattern returns a function that compiles the expression on its first call.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
