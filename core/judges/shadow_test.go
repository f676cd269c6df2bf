package judges

import (
	"errors"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

var notANumber = regexp.MustCompile(`configuration error - cannot parse (\w+) value: '(.*)'`)

// useradd shows a number in the account that it makes, and any other text in a complaint.
var loginDefs = judge{
	name: "login.defs", format: "login-defs",
	read: oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		for name, text := range map[string]string{"passwd": "", "shadow": "", "group": "", "login.defs": f.text} {
			write(t, dir, "etc/"+name, text)
		}
		_, stderr, err := run(dir, testtool.Path(t, "useradd"), "--prefix", dir, "--no-create-home", "--no-log-init", "u")
		stderr = strings.ReplaceAll(stderr, "'configuration error", "'\nconfiguration error")
		if err != nil || strings.TrimSpace(notANumber.ReplaceAllString(stderr, "")) != "" {
			return nil, errors.Join(errors.New(stderr), err)
		}
		passwd, errPasswd := os.ReadFile(dir + "/etc/passwd")
		shadow, errShadow := os.ReadFile(dir + "/etc/shadow")
		ages := strings.Split(string(shadow), ":")
		found := settings{"passwd": {string(passwd)}, "PASS_MIN_DAYS": ages[3:4], "PASS_MAX_DAYS": ages[4:5], "PASS_WARN_AGE": ages[5:6]}
		for _, complaint := range notANumber.FindAllStringSubmatch(stderr, -1) {
			found[complaint[1]] = complaint[2:]
		}
		return found, errors.Join(errPasswd, errShadow)
	}),
	shown: func(s string) string {
		if number, err := strconv.ParseInt(s, 0, 64); err == nil && !strings.ContainsAny(s, "_b") {
			return strconv.FormatInt(number, 10)
		}
		return s
	},
	sample: "PASS_MAX_DAYS\t1\nUID_MIN\t\t 2000\nPASS_MAX_DAYS\t99999\n  PASS_MIN_DAYS \"0\"\n#PASS_WARN_AGE\t7\nGID_MIN 3000\n",
	slots:  []slot{{path: "PASS_MAX_DAYS", name: "PASS_MAX_DAYS"}, {path: "PASS_MIN_DAYS", name: "PASS_MIN_DAYS"}, {path: "PASS_WARN_AGE", name: "PASS_WARN_AGE"}},
	stock:  stock{files: []string{"useradd etc/login.defs"}, setting: `^(#?)([A-Z_]{3,})[ \t]+(.*)`, quotes: `"`, heard: 4},
}

var useradd = judge{
	name: "useradd", format: "useradd", yes: "yes", no: "no", needsLF: true,
	read: oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		write(t, dir, "etc/default/useradd", f.text)
		output, err := runQuiet(dir, testtool.Path(t, "useradd"), "--defaults", "--prefix", dir)
		return pairs(strings.NewReplacer(dir, "", "SHELL=/bin/bash", "").Replace(output), "\n", "="), err // that is the default
	}),
	sample: "SHELL=first\n# why\n# EXPIRE=\nSHELL=old\nINACTIVE=7\nLOG_INIT=no\n",
	slots: []slot{
		{path: "SHELL", name: "SHELL"}, {path: "EXPIRE", name: "EXPIRE"},
		{path: "LOG_INIT", name: "LOG_INIT", kind: boolean}, {path: "CREATE_MAIL_SPOOL", name: "CREATE_MAIL_SPOOL", kind: boolean},
	},
	stock: stock{files: []string{"useradd etc/default/useradd"}, setting: `^(# |)([A-Z_]+)=(.*)`, heard: 5},
}
