package module

import (
	"errors"
	"fmt"

	"github.com/inlay-config/inlay/ansible-module/internal/request"
	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
)

// render returns the result of a job whose document has been read, and the start of its reply.
func render(job request.Job) (string, Reply, error) {
	job.Merge.Name = job.Src
	if job.Source != "" {
		job.Merge.Name = job.Source + " as rendered" // its lines are not the template's
	}
	var reading core.Reading
	var err error
	switch {
	case job.Merge.Format == "":
		reading.Content = job.Merge.Content
		if len(reading.Content) > core.MaxSize {
			err = errors.New("the content is larger than the limit of 32 MiB for a document: split it")
		}
	case job.Read:
		reading, err = core.Read(job.Merge)
	default:
		reading.Result, err = core.Render(job.Merge)
	}
	if err != nil {
		return "", Reply{}, explainRender(job, err)
	}
	reply := newReply(job, reading.Result)
	if job.Read {
		err = reply.addData(reading)
	}
	return reading.Content, reply, err
}

// explainRender speaks of what the collection's user wrote.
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

func (r *Reply) addData(reading core.Reading) (err error) {
	r.Data, err = reading.Data.MarshalJSON()
	if err == nil && len(reading.Documents) > 1 {
		r.Documents, err = value.List(reading.Documents...).MarshalJSON()
	}
	if err != nil {
		return fmt.Errorf("cannot return the data: %w", err)
	}
	return nil
}
