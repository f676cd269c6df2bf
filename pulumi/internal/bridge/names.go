package bridge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/arguments"
)

// names turns the camelCase of arguments into the core's snake_case, and back in messages.
type names struct {
	// camel maps the core's names to the user's.
	camel map[string]string
	// inData holds those of the core's names that the user's own data has too.
	inData map[string]bool
}

// entryNames are the keys of files and parts that are no arguments of a job.
var entryNames = []string{"content_base64", "content_type", "merge_type"}

var (
	capital   = regexp.MustCompile(`[A-Z]`)
	joint     = regexp.MustCompile(`_[a-z]`)
	camelWord = regexp.MustCompile(`^[a-z][A-Za-z0-9]*$`)
	snakeWord = regexp.MustCompile(`\w+_\w+`)
)

func camelCase(name string) string {
	return joint.ReplaceAllStringFunc(name, func(s string) string { return strings.ToUpper(s[1:]) })
}

func newNames(job arguments.Job, request string) names {
	n := names{map[string]string{}, map[string]bool{}}
	for _, name := range slices.Concat(arguments.Names(job.Arguments), arguments.Names(arguments.Document), arguments.EditNames, entryNames) {
		n.camel[name], n.inData[name] = camelCase(name), strings.Contains(request, name)
	}
	return n
}

// toCore renames the arguments, and the keys of each entry of files, edits and parts.
func (n names) toCore(args value.Value) (value.Value, error) {
	args, err := n.rename(args, nil)
	holdsEntries := map[any]value.Kind{"files": value.KindMap, "edits": value.KindMap, "parts": value.KindList}
	args = arguments.MapChildren(args, func(name any, argument value.Value) value.Value {
		if argument.Kind() != holdsEntries[name] {
			return argument
		}
		return arguments.MapChildren(argument, func(step any, entry value.Value) value.Value {
			if err == nil {
				entry, err = n.rename(entry, core.Path{name, step})
			}
			return entry
		})
	})
	return args, err
}

// rename changes the keys of one object. A mistyped one is changed too, so that
// the core finds the nearest name.
func (n names) rename(object value.Value, at core.Path) (value.Value, error) {
	if object.Kind() != value.KindMap {
		return object, nil
	}
	entries := object.Entries()
	for i, entry := range entries {
		if camel, found := n.camel[entry.Key]; found && camel != entry.Key {
			return object, fmt.Errorf("%s: there is no such argument; in TypeScript it is %s", append(at, entry.Key), camel)
		}
		if camelWord.MatchString(entry.Key) {
			entries[i].Key = strings.ToLower(capital.ReplaceAllString(entry.Key, "_$0"))
			n.camel[entries[i].Key] = entry.Key
		}
	}
	return value.Map(entries...), nil
}

// spell returns the messages with the user's names for the arguments. Past its
// first word, a message keeps a name that may be a key of the user's own.
func (n names) spell(messages []arguments.Message) []string {
	texts := make([]string, len(messages))
	for i, message := range messages {
		text, first := message.Text, ""
		if camel, found := n.camel[message.Argument]; found && strings.HasPrefix(text, message.Argument) {
			text, first = text[len(message.Argument):], camel
		}
		texts[i] = first + snakeWord.ReplaceAllStringFunc(text, func(word string) string {
			if camel, found := n.camel[word]; found && !n.inData[word] {
				return camel
			}
			return word
		})
	}
	return texts
}
