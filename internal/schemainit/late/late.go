//go:build gc && go1.26 && !go1.27

package late

import (
	"sync"
	_ "unsafe" // for go:linkname

	"github.com/inlay-config/inlay/internal/schemainit"
)

// record is the head of the runtime's initTask.
type record struct{ state uint32 }

const waiting, done = 0, 2

// The library, and the packages that only it imports.

//go:linkname library github.com/santhosh-tekuri/jsonschema/v6..inittask
var library record

//go:linkname tags golang.org/x/text/internal/language..inittask
var tags record

//go:linkname compact golang.org/x/text/internal/language/compact..inittask
var compact record

//go:linkname language golang.org/x/text/language..inittask
var language record

//go:linkname catalog golang.org/x/text/internal/catmsg..inittask
var catalog record

//go:linkname number golang.org/x/text/internal/number..inittask
var number record

//go:linkname plural golang.org/x/text/feature/plural..inittask
var plural record

//go:linkname message golang.org/x/text/message..inittask
var message record

//go:linkname initialise runtime.doInit
func initialise([]*record)

// This runs before their turn: packages start in the order of their paths, each
// once its imports have, and they wait for sync too.
func init() {
	// Each stands after those that it imports.
	packages := []*record{&tags, &compact, &language, &catalog, &number, &plural, &message, &library}
	for _, p := range packages {
		if p.state != waiting {
			return
		}
	}
	mark := func(state uint32) {
		for _, p := range packages {
			p.state = state
		}
	}
	mark(done)
	schemainit.Finish = sync.OnceFunc(func() {
		mark(waiting)
		initialise(packages)
	})
}
