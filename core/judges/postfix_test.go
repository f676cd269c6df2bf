package judges

import (
	"os"
	"regexp"
	"testing"
	"time"

	"github.com/inlay-config/inlay/internal/testtool"
)

var postfix = judge{
	name: "postconf", format: "postfix", yes: "yes", no: "no", shown: singleSpaced,
	read: oneByOne(func(t *testing.T, dir string, f file) (settings, error) { return postconf(t, dir, f.text, "-n") }),
	sample: `mail_name = first
smtpd_banner=old
# why
	continued
mail_name = old
biff = yes
#  relayhost = [gateway.example]
mydestination = alpha,
    beta, gamma

myorigin = stays
`,
	slots: []slot{
		{path: "mail_name", name: "mail_name"}, {path: "smtpd_banner", name: "smtpd_banner"}, {path: "relayhost", name: "relayhost"},
		{path: "home_mailbox", name: "home_mailbox"}, {path: "biff", name: "biff", kind: boolean}, {"mydestination", "mydestination", list, commas},
	},
	stock: stock{
		files: []string{"postconf usr/share/postfix/main.cf.*"}, setting: `^(#?)([a-z_]+) ?= ?(.*(?:\n[ \t]+\S.*)*)`, heard: 35,
	},
}

func postconf(t *testing.T, dir, main string, arguments ...string) (settings, error) {
	for name, text := range map[string]string{"main.cf": main, "master.cf": ""} {
		// Postfix waits while a file looks as if it were still being written.
		if err := os.Chtimes(write(t, dir, name, text), time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			t.Fatal(err)
		}
	}
	output, _, err := run(dir, append([]string{testtool.Path(t, "postconf"), "-c", "."}, arguments...)...)
	found := pairs(regexp.MustCompile(`(?m)^(\w+) = ?`).ReplaceAllString(output, "$1="), "\n", "=")
	delete(found, "process_id")
	return found, err
}
