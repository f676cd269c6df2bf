package format

import (
	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/tree"
)

// Options are the parts of a request that a format heeds.
type Options struct {
	// Multilines allows values of several lines where they are not safe for every reader.
	Multilines bool
	// NullRemoves makes null remove a key that could stand without a value.
	NullRemoves bool
	// KeepFloats makes a float of a whole number that takes the place of one, where the two differ.
	KeepFloats bool
	// DefaultSection, if set, is for top-level keys where those go in a section.
	DefaultSection string
	// Filename is the path of the file that the document is for, or "".
	Filename string
	// NoDefaultSection lets top-level keys stand by themselves there.
	NoDefaultSection bool
	// Siblings is nil where nothing is known of the document's place on a disk.
	Siblings Siblings
	// Budget pays for the lists that are cut out of text.
	Budget *budget.Budget
}

// Siblings are the other files that a program reads with a document.
type Siblings interface {
	// Lines returns theirs for a key in a block, both by ID: those that are read before the document, and after.
	Lines(block, key string) (before, after []*tree.Node)
	// WholeLines returns theirs for a key with naming words, whatever those are.
	WholeLines(block, key string) []*tree.Node
	// AreKnown reports whether those are all, and IsDropIn whether the document is meant to add to a main file.
	AreKnown() bool
	IsDropIn() bool
}

// Audit says that data is for a schema.
type Audit struct {
	// Names are the keys that the schema speaks of. Where the program takes a name for one of them, that one is used.
	Names []string
}

// Warning is about a likely mistake.
type Warning struct {
	Text string
	// Advisory marks one that a correct request may get too, since what is right depends on more than Inlay sees.
	Advisory bool
	// ForThisFile marks one about what the file lacks, which says nothing where an empty file only stands in.
	ForThisFile bool
	// Layer is the index of the one that was being merged, if any was.
	Layer int
}

// View is a document as the layers of one request see it.
type View interface {
	// Root returns where the root of a layer leads, or refuses what it wishes.
	Root(root *tree.Node, wish Wish) (Route, error)
	// Layer returns a layer of data in the format's own terms.
	Layer(data, root *tree.Node) *tree.Node
	// Review looks for mistakes in what the layers did, which led to root.
	Review(root *tree.Node) ([]Warning, error)

	// Data returns what the program reads from each document, in the shape of a layer.
	// For an audit, a text that holds a list also has its Items.
	Data(audit *Audit) ([]*tree.Node, error)
	// Reading is Data for one root. It may leave out all that could not be taken for a directive.
	Reading(root *tree.Node) *tree.Node
	// AsLayers returns the layers that set all that the text holds.
	AsLayers() ([]*tree.Node, error)
	// Fill returns the roots with values in the places of their placeholders.
	Fill(Placeholders) ([]*tree.Node, error)
	// UnreadableLine returns the first line that the program does not understand, or 0.
	UnreadableLine() int
}

// Sectioned is a [View] in which $match at the root of a layer picks sections, and not documents.
type Sectioned interface {
	// Sections returns the names by which a layer reaches them.
	Sections(root *tree.Node) ([]string, error)
}

// Placeholders gives the values of the placeholders in a document's texts.
type Placeholders interface {
	// In reports whether a text holds one.
	In(text string) bool
	// Whole returns the value of the placeholder that a text is, or nil.
	Whole(text string) *tree.Node
	// Paste returns a text with each value as spell writes it. It refuses a list or a map.
	Paste(text string, spell func(value string) string) (string, error)
	// Scalar returns a scalar of a nested format with its values.
	Scalar(n *tree.Node, path tree.Path) (*tree.Node, error)
	// Refuse returns a fault that starts with the name of the placeholder that a text is.
	Refuse(text, problem string) error
}
