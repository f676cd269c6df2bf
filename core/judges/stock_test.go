package judges

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/inlay-config/inlay/core/value"
)

// stock describes the files that a program's packages ship, well enough to edit them by hand.
type stock struct {
	// files are patterns, each the name of a tool and a path in its packages.
	files []string
	// setting matches a line, with groups for its comment mark, its key and its value.
	setting string
	// header matches a line that starts a section, with a group for the name.
	header string
	// quotes may enclose a value, and are no part of it.
	quotes string
	// drop matches the lines to leave out, since the program would act on them outside its folder.
	drop string
	// heard is the least number of edits that must change what the program reads.
	heard int
}

// stockKey is a setting in a stock file, commented out or not.
type stockKey struct {
	file, text      string
	section, key    string
	line, mark, val [2]int
	// others are the lines that set the same key.
	others [][2]int
}

// TestStockFiles sets each key of the stock files twice: by Inlay, and by changing
// the key's line as a person would. The program must read the same from both.
func TestStockFiles(t *testing.T) {
	withStock := slices.DeleteFunc(slices.Clone(judges), func(j judge) bool { return j.stock.files == nil })
	forEachJudge(t, withStock, func(t *testing.T, j judge) {
		keys := j.stock.keys(t)
		// A key that takes no other value gets the one on its line. What the program still rejects is prose.
		heard, rejected := j.sweep(t, keys, another)
		heardToo, rejected := j.sweep(t, rejected, func(v string) string { return v })
		t.Logf("%d keys, of which the program rejects %d by hand and shows a change in %d", len(keys), len(rejected), heard+heardToo)
		if heard+heardToo < j.stock.heard {
			t.Errorf("want a change in at least %d", j.stock.heard)
		}
	})
}

func (j judge) sweep(t *testing.T, keys []stockKey, choose func(string) string) (heard int, rejected []stockKey) {
	var files []file
	refusals := make([]error, len(keys))
	for i, k := range keys {
		spelt, v := j.stock.newValue(k, choose)
		result, err := j.render(k.text, edit{strings.TrimPrefix(k.section+">"+k.key, ">"), v})
		names := []string{k.key}
		files, refusals[i] = append(files, file{text: k.text}, file{k.byHand(spelt), names}, file{result.Content, names}), err
	}
	readings := j.readOnce(t, files)
	for i, k := range keys {
		before, want, got := readings[3*i], readings[3*i+1], readings[3*i+2]
		switch {
		case before.Complaint != "":
			t.Fatalf("%s as it is shipped: %s", k.file, before.Complaint)
		case want.Complaint != "":
			rejected = append(rejected, k)
		case refusals[i] != nil:
			t.Errorf("%s: %q was refused: %v", k.file, k.text[k.line[0]:k.line[1]], refusals[i])
		case !cmp.Equal(want, got):
			t.Errorf("%s: %q, -by hand +by Inlay:\n%s", k.file, k.text[k.line[0]:k.line[1]], cmp.Diff(want, got))
		case !cmp.Equal(before, got):
			heard++
		}
	}
	return heard, rejected
}

// readOnce spares the program the files that it has seen.
func (j judge) readOnce(t *testing.T, files []file) (readings []reading) {
	var unique []file
	places := make([]int, len(files))
	for i, f := range files {
		places[i] = slices.IndexFunc(unique, func(u file) bool { return u.text == f.text && slices.Equal(u.names, f.names) })
		if places[i] < 0 {
			places[i], unique = len(unique), append(unique, f)
		}
	}
	read := j.read(t, unique)
	for _, place := range places {
		readings = append(readings, read[place])
	}
	return readings
}

// keys returns the first line of each key in the files.
func (s stock) keys(t *testing.T) (keys []stockKey) {
	seen := map[string]bool{}
	for _, pattern := range s.files {
		tool, path, _ := strings.Cut(pattern, " ")
		root := beside(t, tool, "../root")
		files, _ := filepath.Glob(filepath.Join(root, path))
		if len(files) == 0 {
			t.Fatalf("%s has no %s", tool, path)
		}
		for _, name := range files {
			content, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			// What a file includes is then the package's, and not this machine's.
			text := strings.ReplaceAll(string(content), "/etc/", root+"/etc/")
			if s.drop != "" {
				text = regexp.MustCompile("(?m)"+s.drop+".*\n").ReplaceAllString(text, "")
			}
			for _, k := range s.keysOf(filepath.Base(name), text) {
				if !seen[k.section+">"+k.key] {
					seen[k.section+">"+k.key], keys = true, append(keys, k)
				}
			}
		}
	}
	return keys
}

func (s stock) keysOf(name, text string) (keys []stockKey) {
	var headers [][]int
	if s.header != "" {
		headers = regexp.MustCompile("(?m)"+s.header).FindAllStringSubmatchIndex(text, -1)
	}
	for _, at := range regexp.MustCompile("(?m)"+s.setting).FindAllStringSubmatchIndex(text, -1) {
		k := stockKey{file: name, text: text, key: text[at[4]:at[5]], line: [2]int(at[0:2]), mark: [2]int(at[2:4]), val: [2]int(at[6:8])}
		for _, header := range headers {
			if header[0] < at[0] {
				k.section = text[header[2]:header[3]]
			}
		}
		keys = append(keys, k)
	}
	for i, k := range keys {
		for _, other := range keys[i+1:] {
			if other.section == k.section && other.key == k.key && other.mark[0] == other.mark[1] {
				keys[i].others = append(keys[i].others, other.line)
			}
		}
	}
	return keys
}

// byHand returns the file with the value on the key's line, which then is its only one.
func (k stockKey) byHand(spelt string) string {
	text := k.text
	for _, line := range slices.Backward(k.others) {
		text = text[:line[0]] + text[line[1]:]
	}
	return text[:k.mark[0]] + text[k.mark[1]:k.val[0]] + spelt + text[k.val[1]:]
}

// newValue returns a value for a key, as a person spells it and as a request does.
func (s stock) newValue(k stockKey, choose func(string) string) (string, value.Value) {
	old, quote := k.text[k.val[0]:k.val[1]], ""
	if len(old) > 1 && old[0] == old[len(old)-1] && strings.Contains(s.quotes, old[:1]) {
		old, quote = old[1:len(old)-1], old[:1]
	}
	if strings.Contains(old, "\n") || strings.HasSuffix(old, `\`) {
		old = "continued"
	}
	spelt := quote + singleSpaced(choose(old)) + quote
	if strings.ContainsAny(old, "$`\"'\\&|~") {
		return spelt, one("$raw", value.String(spelt))
	}
	return spelt, value.String(singleSpaced(choose(old)))
}

// another returns a value of the same type as v.
func another(v string) string {
	for _, pair := range [][]string{{"yes", "no"}, {"on", "off"}, {"On", "Off"}, {"true", "false"}, {"1", "0"}} {
		if at := slices.Index(pair, v); at >= 0 {
			return pair[1-at]
		}
	}
	if at := strings.LastIndexAny(v, "0123456789"); at >= 0 {
		return v[:at] + string('0'+(v[at]-'0'+1)%8) + v[at+1:]
	}
	return v + "x"
}
