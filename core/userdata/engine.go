package userdata

import (
	"cmp"
	"errors"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/internal/engine"
	"github.com/inlay-config/inlay/core/internal/fault"
	"github.com/inlay-config/inlay/core/internal/format"
	"github.com/inlay-config/inlay/core/internal/format/yaml"
)

// frozenYAML writes the same bytes in every release.
func frozenYAML() format.Format {
	f := yaml.Frozen
	f.Name = string(core.YAML)
	return f
}

func open(text string) (format.File, error) { return engine.Open(frozenYAML(), text) }

func runJob(job engine.Job) (engine.Outcome, error) {
	job.Format = frozenYAML()
	return job.Run()
}

// engineOptions returns how placeholders are filled and cloud-config is merged.
func engineOptions(request Request) (options engine.Options) {
	options.VariableStart, options.VariableEnd = request.VariableStart, request.VariableEnd
	options.SplitLines, options.IgnoreNulls = !*cmp.Or(request.YMLMultilines, new(true)), request.IgnoreNulls
	options.ListExtend = true
	options.MergeBy = identifyingField
	return options
}

// fromEngine restates an error of a job whose content and layers are the sources.
func fromEngine(err error, sources ...source) error {
	at := sources[0].at
	if located, ok := errors.AsType[*engine.Error](err); ok && located.Argument == "layers" {
		at = sources[located.Layer+1].at
	} else if ok && located.Argument != "content" {
		at = place{located.Argument}
	}
	cause := *fault.From(err)
	if cause.TypeArgument == "config_type" { // userdata has no such argument
		cause.TypeArgument = ""
	}
	phrased := core.Error{Name: at.String(), Line: cause.Line, Path: core.Path(cause.Path), Message: cause.Error()}
	return &Error{at.argument(), phrased.Error()}
}
