package userdata

import (
	"github.com/inlay-config/inlay/core/internal/budget"
	"github.com/inlay-config/inlay/core/internal/engine"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/tree"
	"github.com/inlay-config/inlay/core/userdata/internal/cloudconfig"
	"github.com/inlay-config/inlay/core/value"
)

// source is one input of the cloud-config document.
type source struct {
	at place
	// given is the text or data as it came, and root is what it says.
	given value.Value
	root  *tree.Node
}

func dataSource(at place, data value.Value) source { return source{at, data, tree.FromValue(data)} }

func textSource(at place, text string, b *budget.Budget) (source, error) {
	root, err := read(text, b)
	if err != nil {
		return source{}, fromEngine(err, source{at: at})
	}
	if root.Kind != tree.Map && root.Kind != tree.Null {
		return source{}, at.errorf("cloud-config is a map of keys, such as packages and runcmd")
	}
	return source{at, value.String(text), root}, nil
}

// contentSource returns the request's content with its placeholders filled.
func contentSource(request Request, b *budget.Budget) (source, error) {
	at := place{"content"}
	if err := checkTemplateHeader(at, request.Content); err != nil {
		return source{}, err
	}
	_, text := cutJinja(request.Content)
	if err := checkIsCloudConfig(at, text); err != nil {
		return source{}, err
	}
	filled, err := runJob(engine.Job{Content: request.Content, Data: request.Data, Vars: request.Vars, Options: engineOptions(request)})
	if err != nil && fault.From(err).Syntax && kindOf(request.Content) == template {
		cause := fault.From(err)
		cause.Message = "a template here must be valid YAML as it stands; quote a value that starts with {{, or move the template to parts"
		cause.Hint = ""
	}
	if err != nil {
		return source{}, fromEngine(err, source{at: at})
	}
	content, err := textSource(at, filled.Content, b)
	root := content.root
	if err != nil { // Talos config has several documents, which is not its main fault here
		file, openErr := open(filled.Content)
		if openErr != nil {
			return source{}, err
		}
		root = file.Roots()[0]
	}
	// With the header, its author means it for cloud-init, and its keys get warnings.
	foreign := cloudconfig.Foreign(root)
	if foreign != "" && kindOf(text) == "" {
		return source{}, at.errorf("this is no cloud-config: %s", foreign)
	}
	return content, err
}

// layerSources returns the layers, the overrides and the files, in that order.
// tags is nil unless the document is a template.
func layerSources(request Request, tags *typedTags, b *budget.Budget) ([]source, error) {
	var sources []source
	for i, layer := range request.Layers {
		if request.mayBeTemplate() && looksLikeJinja(layer.Text()) {
			continue
		}
		s, err := layerSource(place{"layers", i}, layer, tags, b)
		if err != nil {
			return nil, err
		}
		sources = append(sources, s)
	}
	overrides := request.Overrides
	if overrides.Kind() == value.KindString && overrides.Text() != "" {
		return nil, place{"config_overrides"}.errorf("this is a map; put text in layers")
	}
	sources = append(sources, dataSource(place{"config_overrides"}, overrides))
	for _, s := range sources {
		if len(s.root.Items) > 0 {
			return nil, s.at.errorf("cloud-config is a map of keys, not a list")
		}
	}
	files, err := filesLayer(request.Files, tags != nil)
	return append(sources, dataSource(place{"files"}, files)), err
}

func layerSource(at place, layer value.Value, tags *typedTags, b *budget.Budget) (source, error) {
	if layer.Kind() != value.KindString {
		return dataSource(at, layer), nil
	}
	if err := checkIsCloudConfig(at, layer.Text()); err != nil {
		return source{}, err
	}
	s, err := textSource(at, layer.Text(), b)
	if err != nil && tags != nil { // it may be YAML only once Jinja has run
		return textSource(at, tags.hide(at, layer.Text()), b)
	}
	return s, err
}

// checkIsCloudConfig matters because to YAML every other header is a comment.
func checkIsCloudConfig(at place, text string) error {
	switch k := kindOf(text); {
	case isMIME(text):
		return at.errorf("this is MIME, not cloud-config; move it to parts")
	case encodedUserdata().MatchString(text):
		return at.errorf(encodedRemedy)
	case k == "" || k == cloudConfig:
		return nil
	case k == shellScript:
		return at.errorf("its first line marks it as a script, not as cloud-config; move it to script or parts")
	default:
		return at.errorf("its first line marks it as %s, not as cloud-config; move it to parts", k)
	}
}

// hasMergeRule reports whether the text itself tells cloud-init how to merge it.
func (s source) hasMergeRule() bool { return has(s.root, "merge_how") || has(s.root, "merge_type") }

func has(n *tree.Node, key string) bool { return field(n, key).Kind != tree.Null }

// field returns null for a key that n lacks.
func field(n *tree.Node, key string) *tree.Node {
	if found := n.Get(key); found != nil {
		return found
	}
	return &tree.Node{}
}
