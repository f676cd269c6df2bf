package judges

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/testtool"
)

var mysqlCensuses = []census{mysqlCensus("mariadbd"), mysqlCensus("mysqld")}

// mysqlHelp has a server read a file and print its options, without starting.
func mysqlHelp(t *testing.T, tool, text string) (options, values string, err error) {
	dir := t.TempDir()
	output, log, err := run(dir, testtool.Path(t, tool), "--defaults-file="+write(t, dir, "file", text), "--datadir="+dir, "--verbose", "--help")
	if complaint := regexp.MustCompile(`.*(ERROR|rror while|nvalid|nknown).*`).FindString(log); complaint != "" {
		err = errors.New(complaint)
	}
	options, values, _ = strings.Cut(strings.ReplaceAll(output, dir, "/data"), "\n-----")
	_, values, _ = strings.Cut(values, "\n")
	values, _, _ = strings.Cut(values, "\n\n")
	return options, values, err
}

func mysqlCensus(tool string) census {
	return census{
		name: tool, format: "mysql", section: "mysqld>",
		report: func(t *testing.T, text string) (settings, error) {
			_, values, err := mysqlHelp(t, tool, text)
			return pairs(regexp.MustCompile(`(?m)^(\S+) +(\(No default value\))?`).ReplaceAllString(values, "$1 "), "\n", " "), err
		},
		fixed:  mysqlFixed,
		noList: `format=|^(ft-boolean-syntax|feedback-url|wsrep-start-position|authentication-policy|innodb-(temp-)?data-file-path)=`,
		probes: func(t *testing.T, c census, defaults settings) {
			options, _, _ := mysqlHelp(t, tool, "")
			var texts []string
			for _, option := range strings.Split(options, "\n  -")[1:] {
				parts := regexp.MustCompile(`^(?:., -)?-([\w-]+)(\[?=\w+)?`).FindStringSubmatch(option)
				if parts == nil {
					continue
				}
				help := strings.Join(strings.Fields(option), " ")
				c.probeDescription(t, parts[1], help, defaults)
				if _, isPrinted := defaults[parts[1]]; isPrinted && strings.HasSuffix(parts[2], "=name") && !matches(mysqlNoText, help+"="+defaults[parts[1]][0]) {
					texts = append(texts, parts[1])
				}
			}
			c.probeTexts(t, texts)
			c.probeZeros(t, defaults)
		},
	}
}

// mysqlFixed matches what is unset, what no file may set, and what changes more than itself by being set.
const mysqlFixed = `=$|^(help|verbose|datadir|chroot|user|keyring-migration.*|port-open-timeout|skip-name-resolve|` +
	`large-files-support|lower-case-file-system|protocol-version|system-time-zone|version-.*|wsrep-patch-version|server-uid|` +
	`log-basename|port|query-cache-size|slave-transaction-retry-errors)=`

// mysqlNoText spares the server the options that choose among words, by their help or their default, and those that it would act on.
const mysqlNoText = `One of:|combination of|Possible values|=[A-Z_,]+$|^(., -)?-(datadir|chroot|user|keyring-migration.*|plugin-load.*|early-plugin-load)=`

var mysqlAlias = regexp.MustCompile(`^\S+ (?:Alias for |Same as --)([\w-]+)|^-\S*(?:slave|master)\S* This option is deprecated. Use ([\w-]+) instead`)

// probeDescription holds the facts to what --help says of an option.
func (c census) probeDescription(t *testing.T, key, help string, defaults settings) {
	for pattern, want := range map[string]string{
		`(?i)semicolon( \(;\))?.separated`: `"a;b"`, `separated by a colon`: "a:b", `Space separated`: `"a b"`,
		`(directive|option) multiple times`: "a\n" + key + " = b",
	} {
		// The first takes both lines and semicolons, and the others speak of more than their own items.
		if matches(pattern, help) && !matches(`^(plugin-load-add|.*-address)$`, key) {
			if text := c.mustSet(t, "", key, listOf([]string{"a", "b"})); text != "[mysqld]\n"+key+" = "+want+"\n" {
				t.Errorf("a list gives %q, but: %s", text, help)
			}
		}
	}
	if alias := mysqlAlias.FindStringSubmatch(help); alias != nil {
		// Another server may have only one of the two names, so they stay two keys.
		c.expectWarning(t, "[mysqld]\n"+key+" = 1\n", alias[1]+alias[2], value.Int(2), "another name")
	}
	if usual := defaults[key]; matches(`^(skip|disabled?)-`, key) && usual != nil && matches(`^(TRUE|FALSE)$`, usual[0]) {
		if text := c.mustSet(t, "[mysqld]\n"+key+"\n", key, value.Bool(false)); !strings.Contains(text, "OFF") {
			t.Errorf("%s is a variable of its own, and false gives %q", key, text)
		}
	}
}

// probeZeros turns off each boolean on a line that says 1, where Inlay writes 0. One that stays on must warn.
func (c census) probeZeros(t *testing.T, defaults settings) {
	lines := []string{"[mysqld]\n"}
	for _, key := range keysOf(defaults) {
		if defaults[key][0] == "FALSE" && !strings.HasPrefix(key, "keyring-migration") {
			lines = append(lines, "loose-"+key+" = 0\n")
		}
	}
	after, _ := c.report(t, strings.Join(lines, "")) // it warns of those that no file may set
	for _, key := range changed(defaults, after) {
		c.expectWarning(t, "[mysqld]\n"+key+" = 1\n", key, value.Bool(false), "OFF")
	}
}

// probeTexts finds the options that take any text, for which OFF is just a name. Inlay must refuse false for those alone.
func (c census) probeTexts(t *testing.T, keys []string) {
	free := c.takingAnyText(t, keys)
	t.Logf("%d of %d options take any text", len(free), len(keys))
	for _, key := range keys {
		_, err := c.set("", key, value.Bool(false))
		if isFree := slices.Contains(free, key); isFree && err == nil && !matches(mysqlReadsOff, key) {
			t.Errorf("%s takes OFF for a name, and false is not refused", key)
		} else if !isFree && err != nil && key != "log-error" { // which --help does not print
			if _, byHand := c.report(t, "[mysqld]\n"+key+" = OFF\n"); byHand == nil {
				t.Errorf("%s takes OFF, and false is refused: %v", key, err)
			}
		}
	}
}

// mysqlReadsOff matches the options that may make something of OFF once the server runs.
const mysqlReadsOff = `^((slave|replica)-skip-errors|debug|version|enforce-gtid-consistency|innodb-monitor-.*|performance-schema-.*|ndb-.*)$`

// takingAnyText tries the keys together, and halves a batch that the server refuses.
func (c census) takingAnyText(t *testing.T, keys []string) []string {
	if len(keys) == 0 {
		return nil
	}
	found, err := c.report(t, "[mysqld]\n"+strings.Join(keys, " = probe\n")+" = probe\n")
	if err == nil {
		return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !strings.Contains(strings.Join(found[key], ""), "probe") })
	}
	if len(keys) == 1 {
		return nil
	}
	return slices.Concat(c.takingAnyText(t, keys[:len(keys)/2]), c.takingAnyText(t, keys[len(keys)/2:]))
}
