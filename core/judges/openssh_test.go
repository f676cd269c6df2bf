package judges

import (
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

var sshd = judge{
	name: "sshd", format: "sshd", yes: "yes", no: "no",
	read: sshdReader("openssh"),
	sample: `ChrootDirectory old # why
authorizedkeyscommanduser="old one"
ChrootDirectory shadowed
ChallengeResponseAuthentication yes
KbdInteractiveAuthentication yes
  VersionAddendum old words
#AuthorizedPrincipalsCommandUser none
AllowUsers alice
AllowUsers "bob" carol # why
Port 22

Match User ci
	PermitTTY no
`,
	slots: []slot{
		{path: "ChrootDirectory", name: "chrootdirectory"}, {path: "AuthorizedKeysCommandUser", name: "authorizedkeyscommanduser"},
		{path: "VersionAddendum", name: "versionaddendum"}, {path: "AuthorizedPrincipalsCommandUser", name: "authorizedprincipalscommanduser"},
		{path: "Match User ci>ForceCommand", name: "ci forcecommand"}, {path: "Match User ci>PermitTTY", name: "ci permittty", kind: boolean},
		{path: "KbdInteractiveAuthentication", name: "kbdinteractiveauthentication", kind: boolean}, {path: "UseDNS", name: "usedns", kind: boolean},
		{path: "AllowUsers", name: "allowusers", kind: list}, {path: "DenyGroups", name: "denygroups", kind: list},
	},
	stock: stock{
		files:   []string{"openssh usr/share/openssh/sshd_config"},
		setting: `^(#?)([A-Z]\w+)[ \t]+(.*)`, drop: `^#Match`, heard: 40,
	},
}

var ssh = judge{
	name: "ssh", format: "ssh", yes: "yes", no: "no",
	read: sshReader("openssh"),
	sample: `BindAddress old # why

Host other
    BindInterface stays

Host db
    bindinterface="old one"
    LocalCommand old words # kept
    KeepAlive no
    CertificateFile first
    CertificateFile "second one"

Host *
    #PKCS11Provider none
    Port 2200
`,
	slots: []slot{
		{path: "BindAddress", name: "bindaddress"}, {path: "Host db>BindInterface", name: "bindinterface"},
		{path: "Host db>LocalCommand", name: "localcommand"}, {path: "Host *>PKCS11Provider", name: "pkcs11provider"},
		{path: "Host d?>ProxyCommand", name: "proxycommand"}, {path: "Host db>CertificateFile", name: "certificatefile", kind: list},
		{path: "Host db>TCPKeepAlive", name: "tcpkeepalive", kind: boolean}, {path: "Compression", name: "compression", kind: boolean},
	},
	stock: stock{
		files:   []string{"openssh etc/ssh/ssh_config"},
		setting: `^(#?)  +([A-Z]\w+) (.*)`, header: `^(Host .*)`, heard: 20,
	},
}

func readOpenSSH(dir string, command ...string) (settings, error) {
	found, err := dumpOpenSSH(dir, command...)
	maps.DeleteFunc(found, func(_ string, values []string) bool { return slices.Equal(values, []string{"none"}) })
	return found, err
}

// newHostKey returns the file of a key, without which sshd prints nothing.
func newHostKey(t *testing.T) string {
	dir := t.TempDir()
	_, _, err := run(dir, beside(t, "openssh", "ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", "key")
	if os.Geteuid() == 0 {
		// Run by root, sshd wants this empty directory, which its service would have made.
		err = errors.Join(err, os.MkdirAll("/run/sshd", 0o755))
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir + "/key"
}

func sshdReader(tool string) reader {
	return func(t *testing.T, files []file) []reading {
		hostKey := newHostKey(t)
		return oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
			command := append(sshdCommand(t, tool, hostKey), write(t, dir, "file", f.text))
			found, err := readOpenSSH(dir, command...)
			found["hostkey"] = slices.DeleteFunc(found["hostkey"], func(key string) bool { return key == hostKey })
			if strings.Contains(f.text, "\nMatch User ci") {
				inBlock, errBlock := readOpenSSH(dir, append(command, "-C", "user=ci,host=h,addr=127.0.0.1")...)
				found["ci permittty"], found["ci forcecommand"], err = inBlock["permittty"], inBlock["forcecommand"], errors.Join(err, errBlock)
			}
			return found, err
		})(t, files)
	}
}

func sshReader(tool string) reader {
	return oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		return readOpenSSH(dir, append(sshCommand(t, tool), write(t, dir, "file", f.text), "db")...)
	})
}

// sshdCommand lacks only the file. It runs as nobody, since for root each build wants a directory of its own.
func sshdCommand(t *testing.T, tool, hostKey string) []string {
	return []string{"unshare", "--user", testtool.Path(t, tool), "-T", "-h", hostKey, "-f"}
}

func sshCommand(t *testing.T, tool string) []string {
	return []string{beside(t, tool, "ssh"), "-G", "-T", "-F"}
}

func dumpOpenSSH(dir string, command ...string) (settings, error) {
	output, _, err := run(dir, command...)
	found := settings{}
	for name, values := range pairs(strings.ReplaceAll(output, dir, ""), "\n", " ") {
		found[strings.ToLower(name)] = values
	}
	return found, err
}

// someKey is well formed, and so is any that differs in its last letter.
const someKey = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQE"

var authorizedKeys = judge{
	name: "authorized_keys", format: "authorized_keys", read: boxed("sshd.logins", "openssh ."), fewRounds: true,
	sample: "# why\n" + someKey + "A laptop\n" + `  environment="VA=old, \"one\"",Environment="VB=#"	` + someKey + "B\n",
	table: &table{kinds: [][]column{{
		{name: "key", usual: []string{someKey + "C"}}, {name: "comment", shown: func(string) string { return "" }},
		{name: "options", isList: true, form: "environment=V?=*"}, {name: "options", form: "command=x*"},
	}}},
}
