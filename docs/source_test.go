package docs

import (
	"strings"
	"testing"
)

func TestQuotedSource(t *testing.T) {
	quoted := blocks(read(t, "architecture.md"))
	if len(quoted) != 1 || !strings.Contains(read(t, "../core/internal/format/dialect/sysctl.go"), quoted[0].text) {
		t.Error("the page no longer quotes the dialect as it is")
	}
}
