package safefile

import (
	"os"
	"regexp"
	"strings"
	"sync"

	"github.com/inlay-config/inlay/internal/safefile/account"
)

var variable = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$(\w+|\{[^}$]*\})`) })

// Expand replaces $NAME, ${NAME} and a leading ~ or ~user, as Ansible does in a
// path. Unlike a shell, it leaves alone what is not defined.
func Expand(text string) string {
	return expandHome(variable().ReplaceAllStringFunc(text, func(written string) string {
		name := strings.TrimSuffix(strings.TrimPrefix(written[1:], "{"), "}")
		if value, defined := os.LookupEnv(name); defined {
			return value
		}
		return written
	}))
}

func expandHome(text string) string {
	first, _, _ := strings.Cut(text, "/")
	user, hasTilde := strings.CutPrefix(first, "~")
	if !hasTilde {
		return text
	}
	home := os.Getenv("HOME")
	if user == "" && home == "" {
		user = account.Users.Name(uint32(os.Getuid()))
	}
	if user != "" {
		home = account.Home(user)
	}
	if home == "" {
		return text
	}
	return home + text[len(first):]
}
