package cli_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of TestCommandsAreRequests")
	rounds = flag.Int("rounds", 12, "how many commands it runs on each format")
)

// texts are what a shell, a format or a layer could take for more than text.
var texts = []string{
	"two words", "$delete", `{"$delete": true}`, `{"$raw": "$(id)"}`, `C:\new`, "a=b", "a,b", "a.b[0]", "x\ny = 1", "# no", "; no", "'", `"q"`,
	"{{ a }}", "$HOME", "%i", " outer ", "", "é", "null", "no", "-x", "007", "<a>&", "12", "1.50", "true",
}

// TestCommandsAreRequests runs a command on one copy of a file and its JSON request on another. Both
// must succeed and give the same bytes, or both refuse. Then get must print what set was given.
func TestCommandsAreRequests(t *testing.T) {
	binary := buildInlay(t)
	for i, format := range core.Formats() {
		t.Run(string(format), func(t *testing.T) {
			t.Parallel()
			s := subject{T: t, binary: binary, format: format, dir: t.TempDir(), random: rand.New(rand.NewPCG(*seed, uint64(i)))}
			s.start()
			for round := range *rounds {
				s.try(s.command(round))
			}
			// Each format takes a plain word or a number somewhere, so refusals alone cannot pass.
			if !slices.ContainsFunc(s.places, func(p place) bool { return s.try(s.put(p, "plain")) || s.try(s.put(p, "12")) }) {
				t.Error("get returned a plain value at no key")
			}
		})
	}
}

// subject is a sample in one format.
type subject struct {
	*testing.T
	binary, dir, content string
	format               core.Format
	random               *rand.Rand
	places               []place
}

// place is a value of the sample, with the two ways to reach it.
type place struct {
	key string
	old value.Value
	// layer returns the overrides that have a value there. Those that only remove create no item.
	layer func(v value.Value, removes bool) value.Value
}

// trial is a command with its request. After it, get of the key should print the text, if there is a key.
type trial struct {
	args      []string
	overrides value.Value
	key, text string
}

func pair(key string, v value.Value) value.Value { return value.Map(value.Entry{Key: key, Value: v}) }

func (s *subject) start() {
	content, err := os.ReadFile(filepath.Join("../../core/testdata/dialects", string(s.format)))
	sample := core.Request{Format: s.format, Content: string(content)}
	if err != nil {
		data := `{"app": {"name": "shop", "port": 80, "debug": false, "tags": ["a", "b"]}}`
		if s.format.IsFreeForm() {
			data = `{"a.b": {"name": "shop", "port": 80, "debug": false, "tags": ["a", "b"]}, "users": [{"id": "x", "uid": 1}, {"id": "y", "uid": 2}]}`
		}
		sample.Data, _ = value.FromJSON([]byte(data))
	}
	reading, err := core.Read(sample)
	if err != nil {
		s.Fatal(err)
	}
	s.content = reading.Content
	s.collect(place{old: reading.Data, layer: func(v value.Value, _ bool) value.Value { return v }}, "")
	if len(s.places) == 0 {
		s.Fatal("the sample has no values")
	}
}

// collect finds the places below one, but for the field that picks it. Quotes keep each dot of a name from parting.
func (s *subject) collect(p place, pickedBy string) {
	entries, items := p.old.Entries(), p.old.Items()
	switch {
	case len(entries) > 0 && !strings.HasPrefix(entries[0].Key, "$"):
		for _, entry := range entries {
			if entry.Key != pickedBy {
				s.collect(place{strings.TrimPrefix(p.key+"."+strconv.Quote(entry.Key), "."), entry.Value, func(v value.Value, removes bool) value.Value {
					return p.layer(pair(entry.Key, v), removes)
				}}, "")
			}
		}
	case len(items) > 0 && items[0].Kind() == value.KindMap:
		for _, item := range items {
			if field, found := ownField(item, items); found {
				key := fmt.Sprintf("%s[%q=%q]", p.key, field.Key, field.Value.Text())
				s.collect(place{key, item, func(v value.Value, removes bool) value.Value { return p.layer(inItem(field, v, removes), removes) }}, field.Key)
			}
		}
	default:
		s.places = append(s.places, p)
	}
}

// ownField returns a field of an item whose text no other item has in it.
func ownField(item value.Value, items []value.Value) (value.Entry, bool) {
	for _, field := range item.Entries() {
		holders := slices.DeleteFunc(slices.Clone(items), func(other value.Value) bool {
			held, _ := other.Get(field.Key)
			encoded, _ := held.MarshalJSON()
			return !bytes.Contains(encoded, []byte(field.Value.Text()))
		})
		if field.Value.Kind() == value.KindString && len(holders) == 1 {
			return field, true
		}
	}
	return value.Entry{}, false
}

func inItem(field value.Entry, fields value.Value, removes bool) value.Value {
	if removes {
		field = value.Entry{Key: "$match", Value: value.Map(field)}
	}
	directives := pair("$merge", value.List(value.Map(append([]value.Entry{field}, fields.Entries()...)...))).Entries()
	if !removes {
		directives = append(directives, value.Entry{Key: "$by", Value: value.String(field.Key)})
	}
	return value.Map(directives...)
}

func (s *subject) command(round int) trial {
	p, text := s.places[s.random.IntN(len(s.places))], texts[s.random.IntN(len(texts))]
	key := cmp.Or(p.key, ".")
	switch round % 6 {
	case 0:
		return trial{args: []string{"delete", key}, overrides: p.layer(pair("$delete", value.Bool(true)), true)}
	case 1:
		return trial{args: []string{"append", "--string", "--", key, text}, overrides: p.layer(pair("$append", value.List(value.String(text))), false)}
	case 2:
		if items := p.old.Items(); len(items) > 0 && items[0].Kind() == value.KindString {
			text = items[0].Text()
		}
		return trial{args: []string{"remove", "--string", "--", key, text}, overrides: p.layer(pair("$remove", value.List(value.String(text))), true)}
	case 3:
		overrides := p.layer(value.String(text), false)
		encoded, _ := overrides.MarshalJSON()
		s.write("layer.json", string(encoded))
		return trial{args: []string{"merge", "layer.json"}, overrides: overrides}
	}
	return s.put(p, text)
}

// put sets a text, or appends it where the file is one list.
func (s *subject) put(p place, text string) trial {
	given := value.String(text)
	if p.key == "" {
		return trial{[]string{"append", "--", ".", text}, pair("$append", value.List(given)), fmt.Sprintf("[%d]", len(p.old.Items())), text}
	}
	args := []string{"set", "--", p.key + "=" + text}
	if typed, err := value.FromJSON([]byte(text)); !s.format.IsFreeForm() && text == "true" {
		args = slices.Insert(args, 1, "--string") // or it could become the program's own word
	} else if err == nil && typed.Kind() == p.old.Kind() && typed.Kind() < value.KindString && s.format.IsFreeForm() {
		given = typed
	}
	return trial{args, p.layer(given, false), p.key, text}
}

// try reports whether get printed the trial's text.
func (s *subject) try(c trial) bool {
	s.write("by-command", s.content)
	s.write("by-request", s.content)
	request, _ := json.Marshal(map[string]any{"path": "by-request", "config_type": s.format, "config_overrides": c.overrides})
	reply, _, wanted := s.run(string(request))
	_, stderr, status := s.run("", slices.Concat(c.args[:1], []string{"--type", string(s.format), "by-command"}, c.args[1:])...)
	if status != wanted || s.read("by-command") != s.read("by-request") {
		s.Fatalf("%q ended with %d: %s\n%s\nand %s with %s\n%s", c.args, status, stderr, s.read("by-command"), request, reply, s.read("by-request"))
	}
	if status != 0 || c.key == "" {
		return false
	}
	printed, stderr, _ := s.run("", "get", "--type", string(s.format), "by-command", c.key)
	isFlag := s.format == "logrotate" && (c.text == "no" && printed == "" || printed == "true\n" || printed == "false\n") // which takes a word for a boolean
	if printed != c.text+"\n" && !s.readsAsWords(c, printed) && !isFlag {
		s.Fatalf("after %q, get printed %q %s\n%s", c.args, printed, stderr, s.read("by-command"))
	}
	return true
}

// readsAsWords allows for a key that holds a list, of which a text gives the items.
func (s *subject) readsAsWords(c trial, printed string) bool {
	var items []string
	words := func(text string) []string {
		return strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == ',' })
	}
	return json.Unmarshal([]byte(printed), &items) == nil && slices.Equal(words(strings.Join(items, " ")), words(c.text))
}

func (s *subject) run(stdin string, args ...string) (stdout, stderr string, status int) {
	var messages strings.Builder
	cmd := exec.Command(s.binary, args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = s.dir, strings.NewReader(stdin), &messages
	output, err := cmd.Output()
	if cmd.ProcessState == nil {
		s.Fatal(err)
	}
	return string(output), messages.String(), cmd.ProcessState.ExitCode()
}

func (s *subject) write(name, content string) {
	if err := os.WriteFile(filepath.Join(s.dir, name), []byte(content), 0o644); err != nil {
		s.Fatal(err)
	}
}

func (s *subject) read(name string) string {
	content, err := os.ReadFile(filepath.Join(s.dir, name))
	if err != nil {
		s.Fatal(err)
	}
	return string(content)
}
