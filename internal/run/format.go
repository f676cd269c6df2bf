package run

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/internal/arguments"
	"github.com/inlay-config/inlay/internal/suggest"
)

// errUnknownKind is for a file whose name implies no format. The name may be "".
func errUnknownKind(file string) error {
	const choices = "set it to yaml, ini, toml, json, xml, or a dialect such as sshd"
	if file == "" {
		return errors.New("config_type is needed, since no file's name tells the kind of the content: " + choices)
	}
	problem := "config_type is needed, since the kind of " + file + " is not known"
	if nearest := nearestFormat(file); nearest != "" {
		return fmt.Errorf("%s: the nearest is %s, so set that if it is right", problem, nearest)
	}
	return fmt.Errorf("%s: %s", problem, choices)
}

// nearestFormat returns the format that a file's name hints at, or "".
// Its folder is no hint, since a program keeps files of several kinds there.
func nearestFormat(file string) string {
	folder, name := path.Split(file)
	for end := len(name); end > 0; end = strings.LastIndexAny(name[:end], ".-_~") { // as in sshd_config.orig
		for _, format := range []core.Format{core.DialectOf(folder + name[:end]), core.FormatOf(name[:end])} {
			if format != "" {
				return string(format)
			}
		}
	}
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	for _, word := range slices.Backward(words) {
		slips := min(len(word)/4, 1) // a short word is one slip from too much
		if nearest, found := suggest.Nearest(word, arguments.Formats(), slips); found {
			return nearest
		}
	}
	return ""
}
