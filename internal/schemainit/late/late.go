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

//go:linkname library github.com/santhosh-tekuri/jsonschema/v6..inittask
var library record

//go:linkname initialise runtime.doInit
func initialise([]*record)

// This runs before the library's turn: packages start in the order of their
// paths, each once its imports have, and the library waits for sync too.
func init() {
	if library.state != waiting {
		return
	}
	library.state = done
	schemainit.Finish = sync.OnceFunc(func() {
		library.state = waiting
		initialise([]*record{&library})
	})
}
