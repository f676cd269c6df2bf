package main

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
)

// object is a JSON object.
type object = map[string]any

// edit is a request, with the exact text that it must turn before into.
type edit struct {
	format        format
	before, after string
	request       object
}

const newWord = "edited-by-the-benchmark"

// middle returns the section and entry that oneEdit changes.
func middle(sections []section) (*section, *entry) {
	section := &sections[len(sections)/2]
	// In a service this is log_file, a string that occurs once.
	return section, &section.entries[len(section.entries)/2]
}

// oneEdit sets one string in the middle of the document.
func oneEdit(f format, sections []section) edit {
	before := f.write(sections)
	section, entry := middle(sections)
	old := entry.value
	entry.value = newWord
	after := f.write(sections)
	entry.value = old
	return edit{f, before, after, object{"config_overrides": object{section.name: object{entry.key: newWord}}}}
}

// job has inlay make the edit in place, in a file of dir with the given stem.
func (e edit) job(inlay, dir, stem string) (job, error) {
	file := filepath.Join(dir, stem+"."+e.format.configType())
	request := object{"dest": file}
	if e.request["content"] == nil {
		request["src"] = file
	}
	maps.Copy(request, e.request)
	encoded, err := json.Marshal(request)
	if err != nil {
		return job{}, err
	}
	requestFile := filepath.Join(dir, stem+".request")
	return job{
		command: []string{inlay, requestFile},
		file:    file,
		input:   e.before,
		check: func(_, got string) error {
			if got != e.after {
				return errors.New("the file is not the expected one, byte for byte")
			}
			return nil
		},
	}, os.WriteFile(requestFile, encoded, 0o644)
}
