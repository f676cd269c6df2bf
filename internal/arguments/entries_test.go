package arguments_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestRenderingStopsOnceConfigFilesAreTooLarge(t *testing.T) {
	large := fmt.Sprintf(`{"config_type": "ini", "content": "a = %s", "vars": {"v": %q}}`, strings.Repeat("{{ v }}", 200), strings.Repeat("x", 90_000))
	const broken = `{"config_type": "json", "content": "{"}` // rendering it would be a second error
	for arguments, want := range map[string]string{
		`{"files": {"/a": ` + large + `, "/b": ` + large + `, "/c": ` + broken + `}}`: `files."/b": with this one, the config files are larger than the limit of 32 MiB`,
		`{"parts": [` + strings.Repeat(large+",", 6) + broken + `]}`:                  "parts[5]: with this one, the config files are larger than the limit of 96 MiB",
	} {
		if errors := userdata.Run(object(t, arguments)).Errors; len(errors) != 1 || !strings.HasPrefix(errors[0].Text, want) {
			t.Errorf("got %.300v, want %s", errors, want)
		}
	}
}
