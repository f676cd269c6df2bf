package dialect

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"mvdan.cc/sh/v3/syntax"

	"github.com/inlay-config/inlay/core/internal/format/statement/scan"
	"github.com/inlay-config/inlay/core/internal/text"
)

func isFatal(line scan.Statement) bool { return line.Kind == scan.Fatal }

// FuzzPlainShellLines holds the short cut to what the parser finds by itself.
func FuzzPlainShellLines(f *testing.F) {
	for _, seed := range []string{
		"# why\nA=1\n  export B='x\ny' # why\n\nC=\"z\"\nD=\n",
		"A=\"$B ${C}\\\"\"\nD=$E/f\nG=\"$(h \"i\")\"\n",
		"A=1\r\n# why\r\nB=\"x\"\r\n",
		"A=$B\nC=1\nif x; then\n  D=2\nfi # why\nE=a#b\nF=1 G=2; H=3\nI=4",
		"cat <<EOF; A=1\nB=2\nEOF\nC=3\n",
		"A=1 \\\nB=2\nx &&\nC=3\nD='open\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(checkAgainstParser)
}

func TestPlainShellLines(t *testing.T) {
	pieces := []string{
		"A=", "A=", "export B=", "\n", "\n", "\n", "\r\n", " ", "\t", "x", "é", `"`, `"`, "'", "\\", "#", "$", "${", "${C}", "$(", "}", ")", "`", ";", "&&",
		"<<E", "\nE\n", "if x; then ", "; fi", strings.Repeat("D=1\n", worthARestart),
	}
	random := rand.New(rand.NewPCG(1, 0))
	for range 20000 {
		var source strings.Builder
		for range 1 + random.IntN(10) {
			source.WriteString(pieces[random.IntN(len(pieces))])
		}
		checkAgainstParser(t, source.String())
	}
}

func checkAgainstParser(t *testing.T, source string) {
	if strings.Contains(source, "\x00") {
		return // the core refuses it as binary
	}
	slow := shellScanner{Source: text.Source(source)}
	slow.parse(syntax.NewParser(), func() bool { return false })
	got, _ := shellGrammar{}.Scan(text.Source(source))
	// The parser reads ahead, so it may give up a statement sooner.
	if slices.ContainsFunc(slow.lines, isFatal) && slices.ContainsFunc(got, isFatal) {
		return
	}
	if diff := cmp.Diff(slow.lines, got, cmpopts.EquateEmpty(), cmp.AllowUnexported(scan.Body{})); diff != "" {
		t.Fatalf("%q: -parser +short cut:\n%s", source, diff)
	}
}

func TestLongShellStatementIsFatal(t *testing.T) {
	for source, want := range map[string]bool{
		strings.Repeat("a ", maxShellStatement):                true,
		strings.Repeat("a a a\n", maxShellStatement/4):         false,
		"A='" + strings.Repeat("a", 2*maxShellStatement) + "'": false,
	} {
		found, _ := shellGrammar{}.Scan(text.Source(source))
		if got := slices.ContainsFunc(found, isFatal); got != want {
			t.Errorf("%.20q: got %t", source, got)
		}
	}
}
