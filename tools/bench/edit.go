package main

import (
	"encoding/json"
	"errors"
	"maps"
	"strings"
)

// object is a JSON object.
type object = map[string]any

// edit is a request, with the exact text that it must turn before into.
type edit struct {
	format        format
	before, after string
	request       object
}

// newWord needs no quotes in any dialect.
const newWord = "edited"

// middle returns the entry of a section that an edit sets. In a service it is
// log_file, a string that occurs once.
func (s section) middle() *entry { return &s.entries[len(s.entries)/2] }

// oneEdit sets one string in the middle of the document.
func oneEdit(f format, sections []section) edit {
	return editSections(f, sections, len(sections)/2, len(sections)/2+1)
}

// editSections sets one string in each of sections[from:to], which it changes too.
func editSections(f format, sections []section, from, to int) edit {
	before, overrides := f.write(sections), object{}
	for _, section := range sections[from:to] {
		section.middle().value = newWord
		holder, path := overrides, f.path(section.name, section.middle().key)
		for _, key := range path[:len(path)-1] {
			if holder[key] == nil {
				holder[key] = object{}
			}
			holder, _ = holder[key].(object)
		}
		holder[path[len(path)-1]] = newWord
	}
	return edit{f, before, f.write(sections), object{"config_overrides": overrides}}
}

// job has inlay make the edit in place.
func (e edit) job(inlay string) job {
	if e.request["userdata"] != nil {
		return e.userdataJob(inlay)
	}
	request := object{"dest": documentFile, "config_type": strings.ToLower(e.format.name)}
	if e.request["content"] == nil {
		request["src"] = documentFile
	}
	maps.Copy(request, e.request)
	return requestJob(inlay, request, documentFile, e.before, func(_, got string) error {
		if got != e.after {
			return errors.New("the file is not the expected one, byte for byte")
		}
		return nil
	})
}

// requestJob has inlay carry out a request beside one document.
func requestJob(inlay string, request object, document, text string, check check) job {
	encoded, err := json.Marshal(request)
	if err != nil {
		panic(err) // the requests are the benchmark's own
	}
	files := map[string]string{document: text, requestFile: string(encoded)}
	return job{command: []string{inlay, requestFile}, files: files, document: document, check: check}
}
