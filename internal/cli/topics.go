package cli

import (
	"strings"

	"github.com/inlay-config/inlay/core"
)

// Topic is a page of help that is no command's.
type Topic struct {
	Name, Title string
	Text        func() string
}

// Topics returns them all.
func Topics() []Topic {
	return []Topic{
		{"types", "The formats, and the files that imply them", typesTopic},
		{"keys", "How a KEY is spelt", func() string { return keysTopic }},
		{"flags", "More flags of the commands that edit", func() string { return flagLines(setCommand(), true) }},
		{"request", "The JSON interface", func() string { return requestTopic }},
	}
}

// Page returns the text below its title.
func (t Topic) Page() string { return t.Title + ":\n\n" + t.Text() }

func typesTopic() (text string) {
	for _, format := range core.Formats() {
		files := strings.Fields(strings.Join(format.Files(), ", "))
		if len(files) == 0 {
			files = []string{"only by --type"}
		}
		text += columns("  "+string(format), 20, files)
	}
	return text + "\nA pattern matches the end of a path. For any other file, give --type.\n"
}

const keysTopic = `  server.port               a key in a map or a section
  "a.b".c                   a name that holds a dot, in double quotes
  users[name=app].shell     the item whose field has this value
  [path=/tmp].opts          a row of a table, or a document of a YAML stream
  [type=auth,module=x.so]   an item that several fields pick
  users[0]                  the first item; only for get
  .                         the whole document

In a file without sections, and in php and ssh, dots belong to the name. In
another with sections, only the first dot parts. git's keys are as git config
takes them. Put a KEY with brackets or quotes in single quotes for the shell.
`

const requestTopic = `  echo '{"path": "app.yaml", "config_overrides": {"port": 8443}}' | inlay
  inlay request.json

  content, src       the document, or a file that holds it
  dest               the file to write; without it, the reply has "content"
  path               a file to edit in place, instead of src and dest
  config_type        the format; by default, from the file's name
  config_overrides   the values to set
  layers             more overrides, applied in order before config_overrides
  read               true adds the result's data to the reply
  files              a list of requests, which change all their files or none
  userdata           the arguments for cloud-init userdata, in place of the rest

Most flags are keys too, with _ for each dash. The reply is one JSON object.
Success exits 0. Failure exits 1 with {"failed": true, "msg": "..."}.
`
