package userdata_test

import (
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/userdata"
)

// cost returns how many bytes a request asks for, garbage included.
func cost(r request) (uint64, error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := userdata.Render(r)
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc, err
}

// Every run of the binary pays for this, though few are about userdata.
func TestStartUpIsCheap(t *testing.T) {
	self := exec.Command(os.Args[0], "-test.run=^$")
	self.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	trace, err := self.CombinedOutput()
	packages := regexp.MustCompile(`init (\S+/core/userdata(?:/\S+)?) .* (\d+) allocs`).FindAllStringSubmatch(string(trace), -1)
	if err != nil || packages == nil {
		t.Fatal(err, string(trace))
	}
	for _, found := range packages {
		if allocations, _ := strconv.Atoi(found[2]); allocations > 150 {
			t.Errorf("%s allocates %d times at the start; use text.Lazily or sync.OnceValue", found[1], allocations)
		}
	}
}

func TestNoCheckWritesAliasesOut(t *testing.T) {
	commands := func(key string, n int) string {
		return "#cloud-config\nfinal_message: &t \"" + strings.Repeat(`a\n`, 100_000) + "\"\n" + key + ":\n" + strings.Repeat("- *t\n", n)
	}
	apart := userdata.Part{Content: commands("runcmd", 300), MergeType: "list(append)"}
	longer := `final_message: "` + strings.Repeat("a", 200_000) + `"`
	for name, c := range map[string]struct {
		request request
		want    string
	}{
		"content":          {request{Content: commands("runcmd", 20_000)}, "content: the request makes more"},
		"a template":       {request{Parts: parts{{Content: "## template: jinja\n" + commands("runcmd", 20_000)}}}, "parts[0]: the request makes more"},
		"several parts":    {request{Parts: parts{apart, apart}}, "parts[1]: the request makes more"},
		"a longer anchor":  {request{Content: "final_message: &t a\nruncmd:\n" + strings.Repeat("- *t\n", 2000), Layers: texts(longer)}, "96 MiB"},
		"within the limit": {request{Content: commands("bootcmd", 400)}, ""},
	} {
		size, err := cost(c.request)
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) || size > 64<<20 {
			t.Errorf("%s: got %.200v after %d MiB", name, err, size>>20)
		}
	}
}

func TestLayersCostInStep(t *testing.T) {
	for _, layer := range []string{
		`{"write_files": [{"path": "/§", "content": "a"}]}`,
		`{"users": [{"name": "a§"}, "b§"]}`,
	} {
		costOf := func(n int) uint64 {
			var r request
			for i := range n {
				r.Layers = append(r.Layers, data(strings.ReplaceAll(layer, "§", strconv.Itoa(i))))
			}
			size, err := cost(r)
			if err != nil {
				t.Fatal(err)
			}
			return size
		}
		if few, many := costOf(100), costOf(1000); many > 15*few {
			t.Errorf("%s: ten times the layers take %d times the memory", layer, many/few)
		}
	}
}

func TestAnEntryThatComesToAppendMergesNoMore(t *testing.T) {
	result := render(t, request{Layers: texts(
		"write_files: [{path: /a, content: a}]",
		"write_files: [{path: /a, append: {$replace: true}}]",
		"write_files: [{path: /a, content: b}]",
	)})
	equal(t, strings.Count(result.Content, "path: /a"), 2)
}
