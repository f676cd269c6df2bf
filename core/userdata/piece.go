package userdata

// piece is what becomes one MIME part, or the whole userdata.
type piece struct {
	// from is nil for the document, which has many sources.
	from place
	kind kind
	// parameters follow the kind in Content-Type, from the semicolon on.
	parameters string
	body       string
	filename   string
	mergeType  string
	// needsMIME says that it must keep its filename, even if it is alone.
	needsMIME bool
}

// name is what messages call the piece.
func (p piece) name() string {
	if p.from == nil {
		return "the cloud-config document"
	}
	return p.from.String()
}

// runsAs returns the piece's kind once cloud-init has rendered any template.
func (p piece) runsAs() kind {
	if p.kind != template {
		return p.kind
	}
	_, rest := cutJinja(p.body)
	return kindOf(rest)
}

const addingMergeType = "list(append)+dict(no_replace,recurse_list)+str()"

// makeTemplatesAddUp tells cloud-init to add a cloud-config template, which
// cannot be merged before boot, to what came earlier. Its default is to replace.
func makeTemplatesAddUp(pieces []piece) {
	earlier := false
	for i, p := range pieces {
		// A template that opens with Jinja has no known kind, and may be cloud-config.
		if runs := p.runsAs(); runs != cloudConfig && runs != "" {
			continue
		}
		if earlier && p.kind == template && p.mergeType == "" {
			pieces[i].mergeType = addingMergeType
		}
		earlier = true
	}
}
