package safefile

import (
	"os"
	"strings"

	"github.com/inlay-config/inlay/internal/safefile/account"
)

// Expand replaces $NAME, ${NAME} and a leading ~ or ~user, as Ansible does in a
// path. Unlike a shell, it leaves alone what is not defined.
func Expand(text string) string {
	pieces := strings.Split(text, "$")
	for i := 1; i < len(pieces); i++ {
		name, rest := variableName(pieces[i])
		if value, defined := os.LookupEnv(name); defined {
			pieces[i] = value + rest
		} else {
			pieces[i] = "$" + pieces[i]
		}
	}
	return expandHome(strings.Join(pieces, ""))
}

func variableName(text string) (name, rest string) {
	if braced, found := strings.CutPrefix(text, "{"); found {
		if name, rest, closed := strings.Cut(braced, "}"); closed {
			return name, rest
		}
	}
	rest = strings.TrimLeftFunc(text, isNameCharacter)
	return text[:len(text)-len(rest)], rest
}

func isNameCharacter(r rune) bool {
	return r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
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
