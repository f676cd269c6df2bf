// Every fenced block in the README and in these pages is an example that a test runs.
// This one runs two kinds:
//
//   - a yaml block with a request, followed by a diff block of the whole file, by a
//     json block with keys of the reply, or by both;
//   - a console block, whose commands start with "$ " and may call inlay.
//
// For any other, a comment in the page names the test:
//
//	<!-- TestManual runs the hcl examples. -->

package docs

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gopkg.in/yaml.v3"

	"github.com/inlay-config/inlay/internal/testtool"
)

func pages() []string {
	found, _ := filepath.Glob("*.md")
	return append(found, "../README.md")
}

func read(t *testing.T, page string) string {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// block is a fenced block of a page.
type block struct {
	language, text string
	line           int
}

var fenced = regexp.MustCompile("(?ms)^ *```(\\w*)[^\n]*\n(.*?)^ *```$")

func blocks(page string) (all []block) {
	for _, at := range fenced.FindAllStringSubmatchIndex(page, -1) {
		all = append(all, block{page[at[2]:at[3]], page[at[4]:at[5]], strings.Count(page[:at[0]], "\n") + 1})
	}
	return all
}

func TestExamples(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "inlay")
	if err := os.Symlink(testtool.Build(t, "./ansible-module"), binary); err != nil {
		t.Fatal(err)
	}
	for _, page := range pages() {
		t.Run(filepath.Base(page), func(t *testing.T) {
			elsewhere := runElsewhere(t, page)
			for rest := blocks(read(t, page)); len(rest) > 0; {
				first, results := rest[0], map[string]string{}
				rest = rest[1:]
				for _, language := range []string{"diff", "json"} {
					if first.language == "yaml" && len(rest) > 0 && rest[0].language == language && !elsewhere[language] {
						results[language], rest = rest[0].text, rest[1:]
					}
				}
				switch {
				case len(results) > 0:
					checkRequest(t, binary, first, results)
				case elsewhere[first.language]:
				case first.language == "console":
					checkSession(t, binary, first)
				default:
					t.Errorf("line %d: no test runs this %s example", first.line, first.language)
				}
			}
		})
	}
}

var runBy = regexp.MustCompile(`<!-- (\w+) runs the (\w+) examples?\. -->`)

// runElsewhere returns the languages that a page leaves to other tests, whose package must name the page.
func runElsewhere(t *testing.T, page string) map[string]bool {
	languages := map[string]bool{}
	for _, claim := range runBy.FindAllStringSubmatch(read(t, page), -1) {
		languages[claim[2]] = true
		runsIt := func(source string) bool {
			return strings.Contains(source, "func "+claim[1]+"(") && strings.Contains(source, filepath.Base(page))
		}
		if !slices.ContainsFunc(testSources(t), runsIt) {
			t.Errorf("there is no %s in a package that names this page", claim[1])
		}
	}
	return languages
}

// testSources returns the text of each package's tests.
func testSources(t *testing.T) []string {
	sources := map[string]string{}
	for _, pattern := range []string{"../[a-z]*/*_test.go", "../[a-z]*/*/*_test.go"} {
		files, _ := filepath.Glob(pattern)
		for _, file := range files {
			sources[filepath.Dir(file)] += read(t, file)
		}
	}
	return slices.Collect(maps.Values(sources))
}

func checkRequest(t *testing.T, binary string, example block, results map[string]string) {
	want := map[string]any{}
	if diff, given := results["diff"]; given {
		example.text += "content: " + quote(side(diff, '-'))
		want["content"] = side(diff, '+')
	}
	if reply, given := results["json"]; given {
		if err := json.Unmarshal([]byte(reply), &want); err != nil {
			t.Fatalf("line %d: %v", example.line, err)
		}
	}
	var request yaml.Node
	if err := yaml.Unmarshal([]byte(example.text), &request); err != nil {
		t.Fatalf("line %d: %v", example.line, err)
	}
	command := exec.Command(binary)
	command.Dir, command.Stdin = t.TempDir(), strings.NewReader(asJSON(request.Content[0]))
	output, _ := command.Output() // a failure is a reply too
	var reply map[string]any
	if err := json.Unmarshal(output, &reply); err != nil {
		t.Fatalf("line %d: %v", example.line, err)
	}
	for key := range want {
		if diff := cmp.Diff(want[key], reply[key]); diff != "" {
			t.Errorf("line %d: %s, -want +got:\n%s\n%s", example.line, key, diff, output)
		}
	}
}

// consoleStep matches a console's command, which goes on in indented lines, and its output.
var consoleStep = regexp.MustCompile(`(?m)^\$ (.*\n(?:[ \t].*\n)*)((?:[^$\n].*\n|\n)*)`)

func checkSession(t *testing.T, binary string, example block) {
	if rest := consoleStep.ReplaceAllString(example.text, ""); rest != "" {
		t.Errorf("line %d: %q follows no command", example.line, rest)
	}
	dir := t.TempDir()
	for _, step := range consoleStep.FindAllStringSubmatch(example.text, -1) {
		shell := exec.Command("sh", "-c", step[1])
		shell.Dir, shell.Env = dir, append(os.Environ(), "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH"))
		output, _ := shell.CombinedOutput()
		if diff := cmp.Diff(step[2], string(output)); diff != "" {
			t.Errorf("line %d: %s-want +got:\n%s", example.line, step[1], diff)
		}
	}
}

// side returns the file before (-) or after (+) a diff.
func side(diff string, sign byte) string {
	var file strings.Builder
	for line := range strings.Lines(diff) {
		if line[0] == ' ' || line[0] == sign {
			file.WriteString(line[1:])
		}
	}
	return file.String()
}

func quote(s string) string {
	quoted, _ := json.Marshal(s)
	return string(quoted)
}

// asJSON keeps the order of keys, which a Go map would lose.
func asJSON(n *yaml.Node) string {
	var members []string
	for i, member := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 1 {
			members[i/2] += ":" + asJSON(member)
		} else {
			members = append(members, asJSON(member))
		}
	}
	switch n.Tag {
	case "!!map":
		return "{" + strings.Join(members, ",") + "}"
	case "!!seq":
		return "[" + strings.Join(members, ",") + "]"
	case "!!str":
		return quote(n.Value)
	}
	return n.Value
}
