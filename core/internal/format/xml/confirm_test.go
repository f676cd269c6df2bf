package xml

import (
	"testing"

	"github.com/inlay-config/inlay/core/internal/text"
)

// A mistake that the scanner shared with the writer would show as data that the text does not hold.
func TestTheSecondReaderCatchesAMisreading(t *testing.T) {
	const source = `<a k="&lt;">x<!-- c --><![CDATA[&]]></a>`
	for _, key := range []string{"@k", textKey} {
		d, err := scan(source, charset{})
		if err != nil {
			t.Fatal(err)
		}
		all := text.Spans{{End: len(source)}}
		if !d.Confirm(all) {
			t.Error("the right reading was refused")
		}
		d.Roots()[0].Get("a").Get(key).Text += " "
		if d.Confirm(all) {
			t.Errorf("a wrong %s passed", key)
		}
	}
}
