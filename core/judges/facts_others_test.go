package judges

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/value"
	"github.com/inlay-config/inlay/internal/testtool"
)

var postgresCensuses = []census{postgresCensus("postgres"), postgresCensus("postgres-current")}

// postgres prints one key a run, so it is asked only for those that take a text or a mode. It checks the whole file each time.
func postgresCensus(tool string) census {
	return census{
		name: tool, format: "postgresql",
		report: func(t *testing.T, text string) (settings, error) {
			dir, found := t.TempDir(), settings{}
			write(t, dir, "postgresql.conf", text)
			keys, _, err := run(dir, testtool.Path(t, tool), "--describe-config")
			for line := range strings.Lines(keys) {
				columns := strings.Split(line, "\t")
				key, kind, v := columns[0], columns[3], columns[4]
				if kind == "STRING" || matches(`(_mode|_permissions)$`, key) {
					printed, _, errKey := run(dir, testtool.Path(t, tool), "-C", key, "-D", ".")
					v, err = strings.TrimSuffix(strings.ReplaceAll(printed, dir, ""), "\n"), errors.Join(err, errKey)
				} else if kind != "BOOLEAN" && kind != "ENUM" {
					continue
				}
				if found.add(key, v); err != nil {
					break
				}
			}
			return found, err
		},
		fixed:  `^(data_directory|hba_file|ident_file|timezone_abbreviations|recovery_target.*|lc_messages)=`,
		noList: `^(krb_server_keyfile|ssl_ciphers|search_path)=`,
		probes: func(t *testing.T, c census, defaults settings) { c.probeCiphers(t, defaults) },
	}
}

// probeCiphers is for OpenSSL's lists, which take commas but are written with colons. There a $remove would find nothing.
func (c census) probeCiphers(t *testing.T, defaults settings) {
	for key, values := range defaults {
		if first, _, isList := strings.Cut(values[0], ":"); isList && matches(`cipher(s|list)$`, key) {
			c.expectWarning(t, c.mustSet(t, "", key, value.String(values[0])), key, one("$remove", listOf([]string{first})), "$separator")
		}
	}
}

var postfixCensus = census{
	name: "postconf", format: "postfix", expands: true,
	report: func(t *testing.T, text string) (settings, error) { return postconf(t, t.TempDir(), text) },
	fixed:  `^config_directory=`,
	noList: `=[a-z]+:[^,]*$|_filter=|cipherlist=|^(mynetworks|smtpd_forbidden_commands)=`,
	probes: func(t *testing.T, c census, defaults settings) {
		c.probeCiphers(t, defaults)
		// A $ may pass for text only in a key that postconf -x does not expand.
		text := strings.Join(keysOf(defaults), " = $process_name\n") + " = $process_name\nprocess_name = postconf\n"
		found, err := postconf(t, t.TempDir(), text, "-x")
		if err != nil {
			t.Fatal(err)
		}
		for key, values := range found {
			if _, err := c.set("", key, value.String("$a")); err == nil && values[0] != "$process_name" {
				t.Errorf("%s expands a $, which is written as text", key)
			}
		}
	},
}

var sambaCensus = census{
	name: "testparm", format: "samba",
	report: func(t *testing.T, text string) (settings, error) {
		found, err := testparm(t, t.TempDir(), text, "--verbose")
		all := settings{}
		for key, values := range found {
			all[strings.TrimPrefix(key, "[global]")] = values
		}
		return all, err
	},
	fixed:  `^(include|copy|config file|winbind separator|idmap [gu]id)=`,
	noList: `^(tls priority|.* command)=`,
	probes: func(t *testing.T, c census, _ settings) {
		table, _, _ := run(t.TempDir(), testtool.Path(t, "testparm"), "--show-all-parameters", os.DevNull)
		rows := regexp.MustCompile(`(?m)^(.+)=P_(\w+),.*?(?:synonym of (.*)\))?$`).FindAllStringSubmatch(table, -1)
		t.Logf("%d parameters", len(rows))
		var lists []string
		text := ""
		for _, row := range rows {
			switch key, kind, usual := row[1], row[2], row[3]; {
			case usual != "":
				c.expectOneSetting(t, "[global]\n"+key+" = 1\n", key, usual)
			case kind == "OCTAL":
				c.expectModeWarning(t, key)
			case strings.HasSuffix(kind, "LIST") && key != "name resolve order" && key != "smb ports": // which check their items
				lists, text = append(lists, key), c.mustSet(t, text, key, listOf([]string{"a"}))
				text = c.mustSet(t, text, key, value.Map(
					value.Entry{Key: "$separator", Value: value.String(",")}, value.Entry{Key: "$append", Value: listOf([]string{"b c"})}))
			}
		}
		found := c.mustReport(t, text)
		for _, key := range lists {
			if !matches(`^a,? "b c"$`, strings.Join(found[key], "")) {
				t.Errorf("%s is a list, and holds %q", key, found[key])
			}
		}
	},
}

var phpCensus = census{
	name: "php", format: "php",
	report: func(t *testing.T, text string) (settings, error) {
		dir := t.TempDir()
		output, err := runQuiet(dir, testtool.Path(t, "php"), "-n", "-c", write(t, dir, "file", text), "-r",
			`foreach (ini_get_all(null, false) as $key => $value) if ($value !== null) echo "$key=$value\n";`)
		return pairs(output, "\n", "="), err
	},
}

// TestSystemdFacts asks systemd for the type of each key of a unit, and where it expands a %.
func TestSystemdFacts(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	items, _, err := run(dir, testtool.Path(t, "systemd"), "--dump-configuration-items")
	_, service, _ := strings.Cut(items, "[Service]\n")
	service, _, _ = strings.Cut(service, "\n[")
	kinds := pairs(items, "\n", "=")
	if t.Logf("%d keys", len(kinds)); err != nil || service == "" {
		t.Fatal(items, err)
	}
	c := census{format: "systemd", section: "Service>"}
	for key, kind := range kinds {
		if kind[0] == "MODE" && !strings.HasSuffix(key, "JobMode") {
			c.expectModeWarning(t, key)
		} else if matches(`\.\.\.|^(TIMER|DEVICE|CONDITION|BANDWIDTH|ENVIRON|FILE|SYSCALLS)`, kind[0]) {
			c.mustSet(t, "", key, listOf([]string{"a", "b"})) // its lines add up
		}
	}
	// %z is no specifier, so a line that systemd takes with it holds it as text.
	var files []file
	for _, key := range keysOf(pairs(service, "\n", "=")) {
		for _, v := range []string{"%z", "a:%z", "/a:%z"} {
			files = append(files, file{"[Service]\nExecStart=/bin/true\n" + key + "=" + v + "\n", []string{key, v}})
		}
	}
	for i, read := range readUnits(t, files) {
		key, v := files[i].names[0], files[i].names[1]
		if read.Complaint == "" && !matches(skipsUnknownWords, key) && strings.Contains(c.mustSet(t, "", key, value.String(v)), "%%") {
			t.Errorf("%s=%s has no specifier, and its %% is doubled", key, v)
		}
	}
}

// skipsUnknownWords matches the keys whose bad values systemd drops with no line in its log.
const skipsUnknownWords = `^(SecureBits|CapabilityBoundingSet|AmbientCapabilities|RestrictFileSystems|SystemCall.*)$`

// TestChronyFacts asks chrony which directives of its manual need no value, and which take none.
func TestChronyFacts(t *testing.T) {
	t.Parallel()
	manual, _, err := run(t.TempDir(), "zcat", beside(t, "chronyd", "../root/usr/share/man/man5/chrony.conf.5.gz"))
	var keys []string
	for _, entry := range regexp.MustCompile(`(?m)^\\fB([a-z_]+)\\fP.*\n\.RS`).FindAllStringSubmatch(manual, -1) {
		keys = append(keys, entry[1])
	}
	c, known := census{format: "chrony"}, 0
	complaint := func(text string) string { return chrony.read(t, []file{{text: text}})[0].Complaint }
	for _, key := range keys {
		bare := complaint(key + "\n")
		if strings.Contains(bare, "Invalid directive") { // it is an option of one
			continue
		}
		known++
		result, err := c.set("", key, value.Bool(true))
		if bare == "" && !matches(chronyLacksValue, key) && result.Content != key+"\n" || bare != "" && err == nil {
			t.Errorf("%s alone gives %q, and true gives %q, %v", key, bare, result.Content, err)
		}
		if _, err := c.set("", key, value.String("1")); bare == "" && strings.Contains(complaint(key+" 1\n"), "Too many") != (err != nil) {
			t.Errorf("%s with a value gives %v", key, err)
		}
	}
	if t.Logf("%d keys", known); err != nil || known < 70 {
		t.Error("too few keys", err)
	}
}

// chronyLacksValue matches the directives that are of no use without a value, though chrony lets them pass.
const chronyLacksValue = `^(log|sourcedir)$`
