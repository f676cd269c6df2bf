package judges

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/inlay-config/inlay/core"
	"github.com/inlay-config/inlay/core/value"
)

var openSSHCensuses = []census{
	openSSHCensus("sshd", "openssh", "../root/usr/sbin/sshd"), openSSHCensus("sshd", "openssh-current", "sshd"),
	openSSHCensus("ssh", "openssh", "../root/usr/bin/ssh"), openSSHCensus("ssh", "openssh-current", "ssh"),
}

func openSSHCensus(format core.Format, tool, binary string) census {
	hostKey := ""
	return census{
		name: string(format) + " of " + tool, format: format,
		report: func(t *testing.T, text string) (settings, error) {
			dir := t.TempDir()
			if format == "ssh" {
				return dumpOpenSSH(dir, append(sshCommand(t, tool), write(t, dir, "file", text), "db")...)
			}
			if _, err := os.Stat(hostKey); err != nil {
				hostKey = newHostKey(t)
			}
			found, err := dumpOpenSSH(dir, append(sshdCommand(t, tool, hostKey), write(t, dir, "file", text))...)
			found["hostkey"] = slices.DeleteFunc(found["hostkey"], func(key string) bool { return key == hostKey })
			return withoutEmpty(found), err
		},
		fixed:  `^(host|connecttimeout|persourcepenalties)=`,
		noList: `^(maxstartups|persourcenetblocksize|tunneldevice)=`,
		probes: func(t *testing.T, c census, defaults settings) {
			keywords := c.keywordsIn(t, beside(t, tool, binary), defaults)
			t.Logf("%d keywords", len(keywords))
			for _, keyword := range keywords {
				c.probeKeyword(t, keyword, defaults)
			}
		},
	}
}

var unknownKeyword = regexp.MustCompile(`line (\d+): Bad configuration option`)

// keywordsIn finds the old names too, which OpenSSH does not print, by offering it each word of its own binary.
func (c census) keywordsIn(t *testing.T, binary string, defaults settings) (keywords []string) {
	content, err := os.ReadFile(binary)
	if err != nil {
		t.Fatal(err)
	}
	words := keysOf(defaults)
	for _, word := range regexp.MustCompile(`\x00[A-Za-z][A-Za-z0-9]{3,40}\b`).FindAllString(string(content), -1) {
		words = append(words, strings.ToLower(word[1:]))
	}
	words = slices.DeleteFunc(words, func(word string) bool { return matches(`^(host|match|include|ignoreunknown)$`, word) })
	slices.Sort(words)
	// It complains of each unknown word, until a known one with a bad value ends the run.
	for words = slices.Compact(words); len(words) > 0; {
		batch := words[:min(len(words), 100)]
		_, err := c.report(t, strings.Join(batch, " a\n")+" a\n")
		unknown := 0
		if err != nil {
			for _, complaint := range unknownKeyword.FindAllStringSubmatch(err.Error(), -1) {
				if complaint[1] == strconv.Itoa(unknown+1) {
					unknown++
				}
			}
		}
		if words = words[unknown:]; unknown < len(batch) {
			keywords, words = append(keywords, words[0]), words[1:]
		}
	}
	return keywords
}

// sshValues are pairs of values, of which most keywords take one.
var sshValues = [][2]string{
	{"yes", "no"}, {"no", "yes"}, {"/a", "/b"}, {"7", "8"}, {"a=1", "b=2"}, {"192.0.2.1:7", "192.0.2.2:8"}, {"ssh-ed25519", "rsa-sha2-512"},
	{"a /a", "b /b"}, {"7 a:7", "8 b:8"}, {"publickey", "password"}, {"a:b", "c:d"}, {"touch-required", "verify-required"}, {"crash:7", "noauth:8"},
}

func (c census) probeKeyword(t *testing.T, keyword string, defaults settings) {
	candidates := sshValues
	if values := strings.Split(strings.Join(defaults[keyword], ""), ","); len(values) > 1 {
		candidates = [][2]string{{values[0], values[1]}}
	}
	// Each keyword at least takes the value that is printed for it.
	usable := slices.Clone(defaults[keyword])
	for _, pair := range candidates {
		line := keyword + " " + pair[0] + "\n"
		found, err := c.report(t, line)
		if err != nil {
			continue
		}
		usable = append(usable, pair[0])
		if keys := changed(defaults, found); len(keys) > 0 {
			if _, isPrinted := found[keyword]; !isPrinted && len(keys) == 1 {
				c.expectOneSetting(t, line, keyword, keys[0])
			}
			c.probeSeveral(t, keyword, keys[0], pair, found)
			break
		} else if pair[0] == "/a" {
			break // it is retired, and takes anything
		}
	}
	if c.format == "sshd" && len(usable) > 0 {
		v := usable[len(usable)-1]
		_, byHand := c.report(t, "Match User ci\n"+keyword+" "+v+"\n")
		// Where releases differ, Inlay only advises.
		result, err := c.set("", "Match User ci>"+keyword, value.String(v))
		if (err == nil) != (byHand == nil) && !strings.Contains(strings.Join(result.Warnings, ""), "Match block") {
			t.Errorf("%s in a Match block: sshd says %v, and Inlay %v", keyword, byHand, err)
		}
	}
}

// sshTakesCommas matches the lists whose items are looked at only once there is a connection.
const sshTakesCommas = `^(gssapikexalgorithms|proxyjump|preferredauthentications|kbdinteractivedevices|permituserenvironment|persourcepenaltyexemptlist)$`

// probeSeveral finds how a keyword takes two values, which is how Inlay must write them.
func (c census) probeSeveral(t *testing.T, keyword, printed string, pair [2]string, single settings) {
	expect := func(v value.Value, want settings) {
		text := c.mustSet(t, "", keyword, v)
		if got, err := c.report(t, text); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%q gives %q, %v; want %q", text, got[printed], err, want[printed])
		}
	}
	if pair[0] == "yes" && !matches(`^(forwardagent|permituserenvironment)$`, keyword) { // which take a boolean or a text
		if found, err := c.report(t, keyword+" probe\n"); err == nil && strings.HasSuffix(strings.Join(found[printed], ""), "probe") {
			c.expectWarning(t, "", keyword, value.Bool(false), "no boolean")
		}
	}
	phrase := pair[0] + " " + pair[1]
	if lines, err := c.report(t, keyword+" "+pair[0]+"\n"+keyword+" "+pair[1]+"\n"); err == nil && len(lines[printed]) > len(single[printed]) {
		expect(listOf(pair[:]), lines)
	} else if words, err := c.report(t, keyword+" "+phrase+"\n"); err == nil {
		switch {
		case strings.HasSuffix(keyword, "command") || keyword == "versionaddendum":
			expect(value.String(phrase), words)
		case cmp.Equal(words, single) || matches(sshTakesCommas, keyword):
			expect(listOf(pair[:]), c.mustReport(t, keyword+" "+pair[0]+","+pair[1]+"\n"))
		default:
			expect(listOf(pair[:]), words)
		}
	} else if quoted, err := c.report(t, keyword+` "`+phrase+"\"\n"); err == nil && slices.Equal(quoted[printed], []string{phrase}) && !matches(sshTakesCommas, keyword) {
		expect(value.String(phrase), quoted)
	}
}
