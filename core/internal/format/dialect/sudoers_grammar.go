package dialect

import (
	"errors"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
)

// What Inlay writes of sudo's own syntax. One line that sudo cannot parse may lock everyone out, so this errs towards refusing.
const (
	sudoGap = `[ \t]*`
	sudoNot = `(?:!+` + sudoGap + `)?`
	// sudoWord is a name without quotes. A first / or ^ would make it a command, and digits with a dot an address.
	sudoRest    = `(?:[^\s,:=()#!>"\\]|\\[^\t\n])*`
	sudoWord    = `(?:\d*(?:[^\s,:=()#!>"\\/^%+\d.]|\\[^\t\n])` + sudoRest + `|\d+)`
	sudoQuoted  = `[^\x00-/:-@\[-^"][^"\n\\]*"`
	sudoGroup   = sudoNot + `(?:"` + sudoQuoted + `|#\d+|` + sudoWord + `)`
	sudoAccount = sudoNot + `(?:"(?:%:?|\+)?` + sudoQuoted + `|(?:%:?)?#\d+|(?:%:?|\+)?` + sudoWord + `)`
	sudoHex     = `[\da-fA-F]{1,4}`
	sudoIPv6    = `(?:(?:` + sudoHex + `:){7}` + sudoHex + `|(?:(?:` + sudoHex + `:){1,3}|:)(?:(?::` + sudoHex + `){1,4}|:)|(?:` + sudoHex + `:){4,6}(?::` + sudoHex + `|:))`
	sudoHost    = sudoNot + `(?:\+?` + sudoWord + `|[\d.]` + sudoRest + `|` + sudoIPv6 + `(?:/(?:\d\d?|1[01]\d|12[0-8]))?)`

	sudoPath      = `/(?:[^\s,:=#\\]|\\[,:= \t#])*(?:[^\s,:=#\\/]|\\[,:= \t#])`
	sudoPattern   = `\^(?:[^\n#$\\]|\\[^\n])*\$`
	sudoLetter    = `(?:[^\s,:#\\]|\\[,:= \t#\\*?\[\]!^])`
	sudoArgument  = `(?:=` + sudoLetter + `+|(?:[^\s,:#\\=^]|\\[,:= \t#\\*?\[\]!^])` + sudoLetter + `*)`
	sudoArguments = `(?:[ \t]+` + sudoPattern + `|(?:[ \t]+` + sudoArgument + `)*)`
	sudoDigest    = `(?:sha224:(?:[[:xdigit:]]{56}|[A-Za-z\d+/]{38}==)|sha256:(?:[[:xdigit:]]{64}|[A-Za-z\d+/]{43}=)|` +
		`sha384:(?:[[:xdigit:]]{96}|[A-Za-z\d+/]{64})|sha512:(?:[[:xdigit:]]{128}|[A-Za-z\d+/]{86}==))[ \t]+`
	sudoProgram = sudoNot + `(?:[A-Z][A-Z\d_]*|` + sudoPath + `/?|sudoedit)`
	sudoCommand = `(?:` + sudoNot + `(?:[A-Z][A-Z\d_]*|list|` + sudoPath + `/)|(?:` + sudoDigest + `)?` + sudoNot + `(?:` + sudoPath + `|` + sudoPattern + `|sudoedit)` + sudoArguments + `)`

	// A command may follow options and tags.
	sudoEquals        = sudoGap + `=` + sudoGap
	sudoCommandOption = `(?:(?:ROLE|TYPE|APPARMOR_PROFILE)=[a-z][\w.-]*|(?:CWD|CHROOT)=(?:\*|[/~][^\s,:#=()!>"\\]*)|` +
		`(?:NOTBEFORE|NOTAFTER)=\d{10}(?:\d\d){0,2}(?:Z|[+-]\d{4})?|TIMEOUT=(?i:\d+d)?(?i:\d+h)?(?i:\d+m)?(?i:\d+[dhms]?))[ \t]+`
	sudoTag = `(?:NO)?(?:PASSWD|EXEC|SETENV|LOG_INPUT|LOG_OUTPUT|MAIL|FOLLOW|INTERCEPT)` + sudoGap + `:` + sudoGap
)

// sudoKeywords can be no names.
const sudoKeywords = `APPARMOR_PROFILE|CHROOT|CWD|LIMITPRIVS|NOTAFTER|NOTBEFORE|PRIVS|ROLE|TIMEOUT|TYPE|Defaults|(?:User|Runas|Host|Cmnd|Cmd)_Alias`

var (
	isSudoAccount  = sudoForm(func() string { return sudoAccount })
	isSudoHost     = sudoForm(func() string { return sudoHost })
	isSudoCommand  = sudoForm(func() string { return sudoCommand })
	isSudoDefaults = sudoForm(func() string {
		return `[:>]` + sudoSeveral(sudoAccount) + `|@` + sudoSeveral(sudoHost) + `|!` + sudoSeveral(sudoProgram) + `|`
	})
	isSudoRule = sudoForm(func() string {
		runAs := `(?:\(` + sudoGap + `(?:(?:` + sudoSeveral(sudoAccount) + sudoGap + `)?(?::` + sudoGap + sudoSeveral(sudoGroup) + `)?|:)` + sudoGap + `\)` + sudoGap + `)?`
		onHosts := sudoSeveral(sudoHost) + sudoEquals + sudoSeveral(runAs+`(?:`+sudoCommandOption+`)*(?:`+sudoTag+`)*`+sudoCommand)
		return sudoSeveral(sudoAccount) + `[ \t]+` + onHosts + `(?:[ \t]+:[ \t]+` + onHosts + `)*`
	})
	// hasSudoTrap finds what looks like a name or an argument, and is none to sudo.
	hasSudoTrap = matches(func() string {
		const start, end = `(?:.*[ \t,:=()!@>])?`, `(?:[ \t,:)].*)?`
		return strings.Join([]string{
			start + `(?:` + sudoKeywords + `)` + end,
			`[^=]*\b(?:` + sudoKeywords + `|sudoedit)[ \t]*=.*`, // as a host
			`.*/sudoedit` + end,                                 // which takes no path
			`.*[=,][ \t]*\([^)]*\b` + sudoTag + `.*`,            // among those to run as
			`.*\\.=(?:[ \t,\\].*)?|.*[ \t]=\\.*`,                // an = that an escape leaves alone
		}, "|")
	})
)

func sudoSeveral(one string) string { return one + `(?:` + sudoGap + `,` + sudoGap + one + `)*` }

func sudoForm(pattern func() string) func(string) bool {
	isForm := matches(pattern)
	return func(text string) bool { return isForm(text) && !hasSudoTrap(text) }
}

// checkSudoDefaults refuses a new line for users, hosts or commands that sudo could not parse.
func checkSudoDefaults(_ *statement.Review, edit statement.Edit) error {
	if binding, is := strings.CutPrefix(edit.Name, "Defaults"); is && len(edit.New) > len(edit.Old) && !isSudoDefaults(binding) {
		return errors.New("this name would not read back as itself from this kind of file; give Defaults, or as in Defaults:%ops, Defaults@host, Defaults>root or Defaults!/bin/ls")
	}
	return nil
}
