package dialect

import (
	"regexp"
	"sync"
)

// What Inlay writes of sudo's own syntax. One line that sudo cannot parse may lock everyone out, so this errs towards refusing.
const (
	sudoGap = `[ \t]*`
	sudoNot = `(?:!` + sudoGap + `)*`
	// sudoWord is a name without quotes. A first / or ^ would make it a command.
	sudoWord    = `(?:[^\s,:=()#!>"\\/^%+]|\\[^\t\n])(?:[^\s,:=()#!>"\\]|\\[^\t\n])*`
	sudoAccount = sudoNot + `(?:"(?:%:?|\+)?[^"\n\\%+][^"\n\\]*"|(?:%:?)?#\d+|(?:%:?|\+)?` + sudoWord + `)`
	sudoHost    = sudoNot + `(?:\+?` + sudoWord + `|(?:[\da-fA-F]{0,4}:){2,7}[\da-fA-F]{0,4}(?:/\d{1,3})?)`

	sudoPath      = `/(?:[^\s,:=#\\]|\\[,:= \t#])*(?:[^\s,:=#\\/]|\\[,:= \t#])`
	sudoPattern   = `\^(?:[^\n#$\\]|\\[^\n])*\$`
	sudoLetter    = `(?:[^\s,:#\\]|\\[,:= \t#\\*?\[\]!^])`
	sudoArgument  = `(?:=` + sudoLetter + `+|(?:[^\s,:#\\=^]|\\[,:= \t#\\*?\[\]!^])` + sudoLetter + `*)`
	sudoArguments = `(?:[ \t]+` + sudoPattern + `|(?:[ \t]+` + sudoArgument + `)*)`
	sudoDigest    = `(?:sha(?:224|256|384|512):[\w+/=]+[ \t]+)?`
	sudoCommand   = sudoDigest + sudoNot + `(?:[A-Z][A-Z\d_]*|list|` + sudoPath + `/|(?:` + sudoPath + `|` + sudoPattern + `|sudoedit)` + sudoArguments + `)`
)

// isSudoKeyword reports a word in capitals that can be no alias.
var isSudoKeyword = words("APPARMOR_PROFILE CHROOT CWD LIMITPRIVS NOTAFTER NOTBEFORE PRIVS ROLE TIMEOUT TYPE")

var isSudoAccount, isSudoHost, isSudoCommand, isSudoRule = matches(sudoAccount), matches(sudoHost), matches(sudoCommand), matches(sudoRuleForm())

func sudoRuleForm() string {
	several := func(one, mark string) string { return one + `(?:` + sudoGap + mark + sudoGap + one + `)*` }
	// A command may follow who it runs as, options and tags.
	const (
		options = `(?:(?:ROLE|TYPE|APPARMOR_PROFILE|NOTBEFORE|NOTAFTER|TIMEOUT|CWD|CHROOT)` + sudoGap + `=` + sudoGap + `[^\s,:#=()!>"\\]+[ \t]+)*`
		tags    = `(?:(?:NO)?(?:PASSWD|EXEC|SETENV|LOG_INPUT|LOG_OUTPUT|MAIL|FOLLOW|INTERCEPT)` + sudoGap + `:` + sudoGap + `)*`
	)
	accounts := several(sudoAccount, ",")
	runAs := `(?:\(` + sudoGap + `(?:` + accounts + `|(?:` + accounts + `)?` + sudoGap + `:` + sudoGap + accounts + `|:|)` + sudoGap + `\)` + sudoGap + `)?`
	onHosts := several(sudoHost, ",") + sudoGap + `=` + sudoGap + several(runAs+options+tags+sudoCommand, ",")
	return accounts + `[ \t]+` + several(onHosts, ":")
}

// matches returns the test for a whole text. The pattern is compiled on first use.
func matches(pattern string) func(string) bool {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + pattern + `)$`) })
	return func(text string) bool { return compiled().MatchString(text) }
}
