package toml

import (
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/inlay-config/inlay/core/internal/text"
)

// The library holds all the items of an array at once, in some 300 bytes each. So a
// long run of scalars is blanked out in what it is shown, and shown to it apart.

// runLength is the size from which scalars, each with its comma, are a run.
var runLength = 4 << 10

// withoutRuns returns the source as the library first sees it.
func (p *parser) withoutRuns() []byte {
	blanked := []byte(p.Source)
	for _, run := range p.runs {
		for at := run.Start; at < run.End; at++ {
			blanked[at] = ' '
		}
	}
	return blanked
}

// readRuns gives an array the runs that come next after end, and returns the new end.
func (p *parser) readRuns(array *node, end int) (int, error) {
	const opening = "v=["
	for len(p.runs) > 0 && end <= p.runs[0].Start && p.runs[0].Start <= skip(p.Source, end) {
		run := p.runs[0]
		p.runs = p.runs[1:]
		p.runReader.Reset([]byte(opening + p.Slice(run) + "]"))
		if !p.runReader.NextExpression() {
			return 0, p.explain(&p.runReader, run.Start-len(opening))
		}
		for items := p.runReader.Expression().Value().Children(); items.Next(); {
			span := spanOf(items.Node())
			span = text.Span{Start: span.Start + run.Start - len(opening), End: span.End + run.Start - len(opening)}
			if err := p.scalarItem(array, items.Node(), span); err != nil {
				return 0, err
			}
		}
		end = run.End
	}
	return end, nil
}

func isScalar(parsed *unstable.Node) bool {
	return parsed.Kind != unstable.Array && parsed.Kind != unstable.InlineTable
}
