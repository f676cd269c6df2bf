package judges

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// grammar is a value in a program's own syntax, which Inlay checks and writes as it is given.
type grammar struct {
	judge
	name string
	// complaints returns what the program says of each file of one line.
	complaints reader
	layer      func(value string) any
	// usual values must be accepted. Beside the others, more are made from those and from pieces.
	usual, others, pieces []string
	// times is how many values stand for one round.
	times int
}

var sudoPieces = strings.Split(`,|:|=|!|#|\|"|(|)| | |%|+|>|/|^|$|*|ALL|x|1|#1|\,|\ |CWD|NOPASSWD:|Defaults|User_Alias|/sudoedit|@|.|[`, "|")

var grammars = []grammar{
	{
		judge: sudoers, name: "rules", complaints: sudoComplaints, pieces: sudoPieces, times: 20,
		layer: func(v string) any { return object{"rules": object{"$append": []string{v}}} },
		usual: []string{
			"%ops ALL=(ALL:ALL) ALL", `"%a b", #1000, +net, !bob web1, 192.0.2.0/24 = () NOPASSWD:SETENV: /bin/ls -l /a\,b *, !/bin/su ""`,
			`%a\ b ALL = (: ops) sudoedit /etc/hosts, /usr/sbin/ : 2001:db8::/32 = CWD=/srv TIMEOUT=5m /bin/dd if=/a`, `ann ALL = /bin/cat ^/var/[a-z]+$, list`,
			`DOM\\ann, ann@example.org *.example = (#0) sha224:d14a028c2a3a2bc9476102bb288234c415a2b01f828ea62ac5b3e42f /bin/x --a=b`,
		},
	},
	sudoAlias("User_Alias", "ann", "%ops", "!+net", "ann@example.org"),
	sudoAlias("Host_Alias", "web1", "192.0.2.0/24", "!*.example"),
	sudoAlias("Cmnd_Alias", "/bin/ls", "!/bin/ls -l *", "/usr/sbin/", "sudoedit /etc/hosts", "/bin/dd if=/a"),
	{
		judge: sudoers, name: "Defaults", complaints: sudoComplaints, pieces: sudoPieces, times: 10,
		layer: func(v string) any { return object{v: object{"use_pty": true}} },
		usual: []string{"Defaults", "Defaults:ann", "Defaults:%ops, !bob", "Defaults@web1", "Defaults>root", "Defaults!/bin/ls", "Defaults!PAGERS", `Defaults:"%a b"`},
	},
	{
		judge: crontab, name: "schedule", complaints: boxed("cron.syntax", "cron crontab"), times: 10,
		layer:  func(v string) any { return []object{{"schedule": v, "command": "true"}} },
		usual:  []string{"@daily", "* * * * *", "0,30 8-18/2 1 jan-Mar mon-fri", "*/5 23 31 12 7"},
		pieces: strings.Split("*|/|-|,| |0|1|6|32|60|sun|dec|@|~", "|"),
	},
	{
		judge: authorizedKeys, name: "options", complaints: boxed("sshd.options", "openssh ."), times: 10,
		layer: func(v string) any { return []object{{"key": someKey + "A", "options": strings.Fields(v)}} },
		usual: append(strings.Fields(`cert-authority restrict agent-forwarding port-forwarding pty user-rc X11-forwarding touch-required verify-required
			no-agent-forwarding no-port-forwarding no-pty no-user-rc no-X11-forwarding no-touch-required no-verify-required command=true environment=A=1
			expiry-time=20400101 expiry-time=204001012359Z from=192.0.2.0/24,*.example permitlisten=8080 permitlisten=localhost:* permitopen=db:5432
			permitopen=[2001:db8::1]:22 tunnel=1`), "cert-authority principals=ann,bob", "command=a from=b"),
		pieces: strings.Split(`=|:|,|"|\| |0|9|x|no-|*|[|-| from=c| principals=d`, "|"),
	},
	{
		judge: pgHBA, name: "methods", complaints: pgHBA.read, usual: []string{"local peer map=a", "hostssl cert", "hostssl md5 clientcert=verify-full", "host ldap ldapprefix=a"},
		others: combinations([][]string{
			{"local", "host", "hostssl", "hostnossl", "hostgssenc"}, {"trust", "md5", "ident", "peer", "gss", "cert", "pam"},
			{"", "map=a", "clientcert=verify-full", "pamservice=a", "krb_realm=a", "ldapprefix=a", "radiussecrets=a"},
		}),
		layer: func(v string) any {
			cells := strings.Fields(v)
			row := object{"type": cells[0], "databases": "all", "users": "all", "method": cells[1], "options": cells[2:]}
			if cells[0] != "local" {
				row["address"] = "all"
			}
			return []object{row}
		},
	},
}

func sudoAlias(kind string, usual ...string) grammar {
	return grammar{
		judge: sudoers, name: kind, complaints: sudoComplaints, usual: usual, pieces: sudoPieces, times: 10,
		layer: func(v string) any { return object{kind: object{"NAME": v}} },
	}
}

// TestGrammars bends ordinary values out of shape. The program must take each that Inlay does.
func TestGrammars(t *testing.T) {
	t.Parallel()
	for _, g := range grammars {
		t.Run(string(g.format)+" "+g.name, func(t *testing.T) {
			t.Parallel()
			d, values := dice{rand.New(rand.NewPCG(*seed, 0))}, slices.Concat(g.usual, g.others)
			for range g.times * *rounds {
				values = append(values, d.bend(oneOf(d, g.usual), g.pieces))
			}
			var files []file
			for _, v := range asSet(values) {
				if result, err := g.merge("", g.layer(v)); err == nil {
					files = append(files, file{text: result.Content})
				} else if slices.Contains(g.usual, v) {
					t.Errorf("%q was refused: %v", v, err)
				}
			}
			for i, got := range g.complaints(t, files) {
				if got.Complaint != "" {
					t.Errorf("%sthe program says: %s", files[i].text, got.Complaint)
				}
			}
			t.Logf("%d values of %d were accepted", len(files), len(asSet(values)))
		})
	}
}

// bend puts a piece or two into a text, some in the place of what stood there.
func (d dice) bend(text string, pieces []string) string {
	for range 1 + d.IntN(2) {
		at := d.IntN(len(text) + 1)
		text = text[:at] + oneOf(d, pieces) + text[min(at+oneOf(d, []int{0, 0, 1, 3, len(text)}), len(text)):]
	}
	return text
}
