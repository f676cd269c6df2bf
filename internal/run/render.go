package run

import (
	"errors"
	"fmt"
	"slices"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/disk"
	"github.com/inlay-config/inlay/internal/request"
)

// render has the core do a task whose document has been read. Files is nil where that is on no disk.
func render(t task, files *disk.Disk) (result Result, err error) {
	job := t.Job
	job.Merge.Name = job.Src
	if job.Template != "" {
		job.Merge.Name = job.Template + " as rendered" // its lines are not the template's
	}
	result.family = t.familyOf(job.Merge, files)
	read, render := core.Read, core.Render
	if family := result.family; family != nil {
		read = func(core.Request) (core.Reading, error) { return family.Read() }
		render = func(core.Request) (core.Result, error) { return family.Render() }
	}
	switch {
	case job.Merge.Format == "" && len(job.Merge.Content) > core.MaxSize:
		err = errors.New("the content is larger than the limit of 32 MiB for a document: split it")
	case job.Merge.Format == "":
		result.Content = job.Merge.Content
	case job.Key != "" && !job.Effective:
		var found core.Found
		found, err = core.Get(job.Merge, job.Key)
		result.Result, result.Values = found.Result, found.Values
	case job.Read && !job.Effective:
		if result.Reading, err = read(job.Merge); err == nil {
			err = result.encodeData()
		}
	default:
		result.Result, err = render(job.Merge)
	}
	if err != nil {
		return Result{}, explainRender(job, err)
	}
	result.Job, result.Item, result.Warnings = job, t.item, slices.Concat(job.Warnings, result.Warnings)
	return result, nil
}

// explainRender points an error at the templates that the document and its first layers came from.
func explainRender(job request.Job, err error) error {
	fault, ok := errors.AsType[*core.Error](err)
	switch {
	case !ok:
	case fault.Argument == "content" && fault.Syntax && job.Advice != "":
		return fmt.Errorf("%w. %s", err, job.Advice)
	case fault.Argument == "layers" && fault.Layer < len(job.LayerFiles):
		fault.Name = job.LayerFiles[fault.Layer].Text() + " as rendered"
	case fault.Argument == "layers":
		fault.Layer -= len(job.LayerFiles)
	}
	return err
}

func (r *Result) encodeData() (err error) {
	r.DataJSON, err = r.Data.MarshalJSON()
	if err == nil && len(r.Documents) > 1 {
		r.DocumentsJSON, err = value.List(r.Documents...).MarshalJSON()
	}
	if err != nil {
		return fmt.Errorf("cannot return the data: %w", err)
	}
	return nil
}
