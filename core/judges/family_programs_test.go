package judges

import (
	"strings"

	"github.com/inlay-config/inlay/internal/testtool"
)

var programs = []program{
	sshdFamily, sshFamily, sysctlFamily("sysctl-linked", true), sysctlFamily("sysctl", false), systemdFamily, aliasFamily,
	postgresFamily, mysqlFamily, phpFamily, gitFamily, pwqualityFamily, grubFamily,
	modprobeFamily, limitsFamily, sudoersFamily, apacheFamily, logrotateFamily, aptFamily, redisFamily, chronyFamily,
}

var (
	numbers = []string{"11", "12", "13"}
	names   = []string{"ann", "bob", "cy", "dee"}
	paths   = []string{"/ann", "/bob", "/cy", "/dee"}
)

// parts returns what a script prints after each line "== NAME".
func parts(output string) map[string]string {
	all := map[string]string{}
	for _, part := range strings.Split("\n"+output, "\n== ")[1:] {
		name, text, _ := strings.Cut(part, "\n")
		all[name] = text
	}
	return all
}

// take adds the values that a program prints for some keys, under a start for their names. Of a key that takes one line, the last counts.
func (s settings) take(start string, keys []familyKey, printed settings) {
	for _, k := range keys {
		lines := printed[k.name]
		if k.shape != addsUp && k.shape != shared && len(lines) > 1 {
			lines = lines[len(lines)-1:]
		}
		s[start+k.name] = lines
	}
}

// takeOpenSSH is take for output in lower case, in which a naming word may follow the keyword.
func (s settings) takeOpenSSH(start string, keys []familyKey, output string) {
	for _, k := range keys {
		for line := range strings.Lines(output) {
			if rest, found := strings.CutPrefix(line, strings.ToLower(k.name)+" "); found {
				s.add(start+k.name, strings.TrimSpace(rest))
			}
		}
	}
}

var sshdKeys = []familyKey{
	{name: "MaxAuthTries", spelling: "maxauthtries", values: numbers},
	{name: "LoginGraceTime", values: numbers, blocks: []string{""}},
	{name: "PubkeyAcceptedAlgorithms", spelling: "PubkeyAcceptedKeyTypes", shape: oneLine, separator: ",", values: []string{"ssh-rsa", "ssh-dss", "ssh-rsa-cert-v01@openssh.com"}},
	{name: "AuthorizedKeysFile", shape: oneLine, separator: " ", values: paths},
	{name: "SetEnv", shape: oneLine, separator: " ", values: []string{"A=1", "A=2", "B=1", "C=1"}},
	{name: "AllowUsers", spelling: "allowusers", shape: addsUp, separator: " ", values: names},
	{name: "DenyGroups", shape: addsUp, separator: " ", values: names},
	{name: "Port", shape: addsUp, values: numbers, blocks: []string{""}},
}

func readSSHD(keys []familyKey) func(scratch) (settings, error) {
	return func(s scratch) (settings, error) {
		const script = `for user in other ci guest; do echo "== $user"; "$1" -T -h "$2" -C user=$user,host=h,addr=127.0.0.1; done`
		output, err := s.shell(script, testtool.Path(s, "openssh"), s.hostKey())
		found := settings{}
		for block, user := range map[string]string{"": "other", "Match all": "other", "Match User ci": "ci", "Match User guest": "guest"} {
			found.takeOpenSSH(block+">", keys, parts(output)[user])
		}
		return found, err
	}
}

var sshdFamily = program{
	name: "sshd", format: "sshd", header: "BLOCK", line: "KEY VALUE", keys: sshdKeys, read: readSSHD(sshdKeys),
	blocks: []string{"", "Match User ci", "Match all"}, otherBlocks: []string{"Match User guest"}, apart: "Match",
	members: []member{
		{path: "/etc/ssh/sshd_config", always: true, isTarget: true, includes: []string{">Include /etc/ssh/sshd_config.d/*.conf", "Match User ci>Include ci.inc"}},
		{path: "/etc/ssh/sshd_config.d/10-early.conf", isTarget: true},
		{path: "/etc/ssh/sshd_config.d/50-image.conf", always: true, isTarget: true, includes: []string{">Include nested.inc /run/vendor.conf"}},
		{path: "/etc/ssh/sshd_config.d/60-link.conf", link: "/etc/linked.conf"},
		{path: "/etc/ssh/sshd_config.d/9-late.conf", isTarget: true},
		{path: "/etc/ssh/sshd_config.d/.hidden.conf"},
		{path: "/etc/ssh/sshd_config.d/00-old.conf.bak"},
		{path: "/etc/ssh/nested.inc", isTarget: true},
		{path: "/etc/ssh/ci.inc", isInBlock: true},
		{path: "/etc/linked.conf", always: true},
		{path: "/run/vendor.conf"},
	},
}

var sshKeys = []familyKey{
	{name: "ServerAliveInterval", spelling: "serveraliveinterval", values: numbers},
	{name: "User", values: names},
	{name: "GlobalKnownHostsFile", shape: oneLine, separator: " ", values: paths},
	{name: "SetEnv", shape: oneLine, separator: " ", values: []string{"A=1", "A=2", "B=1", "C=1"}},
	{name: "SendEnv", shape: addsUp, separator: " ", values: names, blocks: []string{""}},
	{name: "IdentityFile", shape: addsUp, values: paths, blocks: []string{""}},
}

var sshFamily = program{
	name: "ssh", format: "ssh", header: "BLOCK", line: "KEY VALUE", keys: sshKeys,
	blocks: []string{"", "Host web", "Host *"}, otherBlocks: []string{"Host db", "Host w*"},
	members: []member{
		{path: "/etc/ssh/ssh_config", always: true, isTarget: true, includes: []string{">Include /etc/ssh/ssh_config.d/*.conf", "Host web>Include web.inc"}},
		{path: "/etc/ssh/ssh_config.d/10-early.conf", isTarget: true},
		{path: "/etc/ssh/ssh_config.d/50-image.conf", always: true, isTarget: true, includes: []string{"Host *>Include nested.inc"}},
		{path: "/etc/ssh/ssh_config.d/60-link.conf", link: "/etc/linked.conf"},
		{path: "/etc/ssh/ssh_config.d/.hidden.conf"},
		{path: "/etc/ssh/nested.inc", isTarget: true},
		{path: "/etc/ssh/web.inc"},
		{path: "/etc/linked.conf", always: true},
	},
	read: func(s scratch) (settings, error) {
		output, err := s.shell(`for host in other web db; do echo "== $host"; "$1" -G -T $host; done`, beside(s.T, "openssh", "ssh"))
		found := settings{}
		for block, host := range map[string]string{"": "other", "Host *": "other", "Host web": "web", "Host db": "db"} {
			found.takeOpenSSH(block+">", sshKeys, parts(output)[host])
		}
		return found, err
	},
}

// No kernel has these keys.
var sysctlKeys = []familyKey{
	{name: "inlay.one", spelling: "inlay/one", values: numbers},
	{name: "inlay.two", spelling: "-inlay.two", values: numbers},
}

// sysctlFamily may have Debian's link, without which systemd does not read sysctl.conf.
func sysctlFamily(name string, isLinked bool) program {
	p := program{
		name: name, format: "sysctl", line: "KEY = VALUE", keys: sysctlKeys, second: "boot ", read: readSysctl,
		members: []member{
			{path: "/etc/sysctl.conf", always: true, isTarget: isLinked},
			{path: "/etc/sysctl.d/10-early.conf", isTarget: true},
			{path: "/etc/sysctl.d/50-same.conf", always: true, isTarget: true},
			{path: "/etc/sysctl.d/70-masked.conf", link: "/dev/null"},
			{path: "/etc/sysctl.d/99-zz.conf", isTarget: true},
			{path: "/etc/sysctl.d/README", isTarget: true},
			{path: "/etc/sysctl.d/.hidden.conf"},
			{path: "/run/sysctl.d/30-run.conf"},
			{path: "/usr/lib/sysctl.d/30-run.conf"},
			{path: "/usr/lib/sysctl.d/50-same.conf"},
			{path: "/usr/lib/sysctl.d/70-masked.conf"},
		},
	}
	if isLinked {
		p.members = append(p.members, member{path: "/etc/sysctl.d/99-sysctl.conf", link: "/etc/sysctl.conf", always: true})
	}
	return p
}

// readSysctl asks procps and systemd. The latter has no dry run, so plain files take the place of the kernel's.
func readSysctl(s scratch) (settings, error) {
	const script = `mount -n -t tmpfs tmpfs /proc/sys; mkdir /proc/sys/inlay; cd /proc/sys/inlay; : >one; : >two
		echo "== procps"; "$1" --dry-run --ignore --system
		echo "== boot"; LD_LIBRARY_PATH=$(printf %s: "$2"/usr/lib/*-linux-gnu "$2"/usr/lib/*-linux-gnu/systemd) "$2/lib/systemd/systemd-sysctl"
		grep -H . one two || :`
	output, err := s.shell(withVendorFolder("sysctl.d")+script, testtool.Path(s, "sysctl"), beside(s.T, "systemd-analyze", "../root"))
	found := settings{}
	found.take(">", sysctlKeys, pairs(parts(output)["procps"], "\n", " = "))
	found.take("boot >", sysctlKeys, pairs(strings.ReplaceAll("\n"+parts(output)["boot"], "\n", "\ninlay."), "\n", ":"))
	return found, err
}

var systemdKeys = []familyKey{
	{name: "Description", values: names, blocks: []string{"Unit"}},
	{name: "After", shape: shared, separator: " ", isExplicit: true, resets: true, values: []string{"a.target", "b.target", "c.target"}, blocks: []string{"Unit"}},
	{name: "UtmpIdentifier", values: names},
	{name: "ExecStart", shape: command, values: []string{"/bin/sleep 1", "/bin/sleep 2", "/bin/sleep 3"}},
	{name: "ReadWritePaths", shape: shared, resets: true, values: paths},
	{name: "SupplementaryGroups", shape: shared, separator: " ", isExplicit: true, resets: true, values: names},
	{name: "Environment", shape: shared, resets: true, byName: true, values: []string{"A=1", "A=2", "B=1", "B=2"}},
}

var systemdFamily = program{
	name: "systemd", format: "systemd", header: "[BLOCK]", line: "KEY=VALUE", keys: systemdKeys, blocks: []string{"Service"},
	members: []member{
		{path: "/etc/systemd/system/web-app@one.service.d/50-same.conf", always: true, isTarget: true},
		{path: "/etc/systemd/system/web-app@one.service.d/10-early.conf", isTarget: true},
		{path: "/etc/systemd/system/web-app@one.service.d/70-masked.conf", link: "/dev/null"},
		{path: "/etc/systemd/system/web-app@one.service.d/80-link.conf", link: "/etc/linked.conf"},
		{path: "/etc/systemd/system/web-app@one.service.d/.hidden.conf"},
		{path: "/etc/systemd/system/web-app@.service.d/50-same.conf"},
		{path: "/etc/systemd/system/web-app@.service.d/60-template.conf"},
		{path: "/etc/systemd/system/web-.service.d/60-template.conf"},
		{path: "/etc/systemd/system/web-@one.service.d/65-dash.conf"},
		{path: "/etc/systemd/system/web-@.service.d/65-dash.conf"},
		{path: "/etc/systemd/system/service.d/20-all.conf"},
		{path: "/run/systemd/system/web-app@one.service.d/20-all.conf"},
		{path: "/usr/lib/systemd/system/web-app@.service.d/70-masked.conf"},
		{path: "/usr/lib/systemd/system/web-app@.service.d/00-command.conf", always: true, includes: []string{"Service>ExecStart=\nExecStart=/bin/true"}},
		{path: "/usr/lib/systemd/system/web-app@.service", always: true, includes: []string{"Unit>DefaultDependencies=no"}},
		{path: "/etc/linked.conf", always: true},
	},
	read: readUnit("web-app@one.service"),
}

// The unit of this one has a second name, whose drop-ins count too.
var aliasFamily = program{
	name: "systemd-alias", format: "systemd", header: "[BLOCK]", line: "KEY=VALUE", keys: systemdKeys, blocks: []string{"Service"},
	members: []member{
		{path: "/etc/systemd/system/app.service", always: true, isTarget: true, includes: []string{"Unit>DefaultDependencies=no", "Service>ExecStart=\nExecStart=/bin/true"}},
		{path: "/etc/systemd/system/app.service.d/10-early.conf", isTarget: true},
		{path: "/etc/systemd/system/app.service.d/50-same.conf", always: true, isTarget: true},
		{path: "/etc/systemd/system/appd.service", link: "/etc/systemd/system/app.service", always: true},
		{path: "/etc/systemd/system/appd.service.d/30-alias.conf", isTarget: true},
		{path: "/etc/systemd/system/appd.service.d/50-same.conf"},
		{path: "/usr/lib/systemd/system/app.service"},
	},
	read: readUnit("app.service"),
}

func readUnit(unit string) func(scratch) (settings, error) {
	return func(s scratch) (settings, error) {
		const script = `SYSTEMD_LOG_LEVEL=debug "$1" verify --man=no "$2"`
		output, err := s.shell(withVendorFolder("systemd/system")+script, testtool.Path(s, "systemd-analyze"), unit)
		_, dump, isLoaded := strings.Cut(output, "-> Unit "+unit+":\n")
		if isLoaded { // it also fails for a command that this machine lacks
			err = nil
		}
		dump = strings.ReplaceAll(origin.ReplaceAllString(dump, ""), "\t", "")
		dump = strings.Replace(dump, "-> ExecStart:\nCommand Line", "ExecStart", 1)
		found, printed := settings{}, pairs(dump, "\n", ": ")
		printed["ReadWritePaths"] = strings.Fields(strings.Join(printed["ReadWritePaths"], " "))
		found.take("Unit>", systemdKeys, printed)
		found.take("Service>", systemdKeys, printed)
		return found, err
	}
}

var postgresKeys = []familyKey{
	{name: "max_connections", spelling: "MAX_Connections", values: []string{"21", "22", "23"}},
	{name: "shared_preload_libraries", shape: oneLine, separator: ",", values: names},
}

var postgresFamily = program{
	name: "postgres", format: "postgresql", line: "KEY = 'VALUE'", keys: postgresKeys,
	members: []member{
		{path: "/etc/postgresql/15/main/postgresql.conf", always: true, isTarget: true, includes: []string{">include_dir 'conf.d'", ">data_directory = '/srv/data'"}},
		{path: "/etc/postgresql/15/main/conf.d/10-early.conf", isTarget: true},
		{path: "/etc/postgresql/15/main/conf.d/B.conf", always: true, isTarget: true, includes: []string{">include_if_exists = '../nested.conf'"}},
		{path: "/etc/postgresql/15/main/conf.d/a.conf", isTarget: true},
		{path: "/etc/postgresql/15/main/conf.d/link.conf", link: "/etc/linked.conf"},
		{path: "/etc/postgresql/15/main/conf.d/.hidden.conf"},
		{path: "/etc/postgresql/15/main/nested.conf", isTarget: true},
		{path: "/etc/postgresql/15/main/postgresql.auto.conf"},
		{path: "/etc/linked.conf", always: true},
		{path: "/srv/data/postgresql.auto.conf"},
	},
	read: func(s scratch) (settings, error) {
		const script = `postgres=$1; shift; for key; do printf '%s=' $key; "$postgres" -C $key -D /etc/postgresql/15/main; done`
		output, err := s.shell(script, testtool.Path(s, "postgres"), postgresKeys[0].name, postgresKeys[1].name)
		found := settings{}
		found.take(">", postgresKeys, pairs(output, "\n", "="))
		return found, err
	},
}

var mysqlKeys = []familyKey{
	{name: "max_connections", spelling: "max-connections", values: numbers},
	{name: "sql_mode", spelling: "sql-mode", shape: oneLine, separator: ",", values: names},
	{name: "replicate_do_db", shape: addsUp, values: names},
	{name: "plugin_load_add", spelling: "plugin-load-add", shape: shared, values: names},
}

var mysqlFamily = program{
	name: "mysql", format: "mysql", header: "[BLOCK]", line: "KEY = VALUE", keys: mysqlKeys, alone: "alone ",
	blocks: []string{"mysqld"}, otherBlocks: []string{"server", "client", "client-server", "mariadb-10.11"},
	members: []member{
		{path: "/etc/mysql/my.cnf", always: true, link: "/etc/mysql/mariadb.cnf"},
		{path: "/etc/mysql/mariadb.cnf", always: true, isTarget: true, includes: []string{"mysqld>!includedir /etc/mysql/conf.d/"}},
		{path: "/etc/my.cnf", isTarget: true},
		{path: "/etc/mysql/conf.d/10-early.cnf", isTarget: true},
		{path: "/etc/mysql/conf.d/B.cnf", always: true, isTarget: true, includes: []string{"client>!include /etc/mysql/nested.cnf"}},
		{path: "/etc/mysql/conf.d/a.cnf", isTarget: true},
		{path: "/etc/mysql/conf.d/.hidden.cnf"},
		{path: "/etc/mysql/conf.d/z.conf", isTarget: true},
		{path: "/etc/mysql/nested.cnf", isTarget: true},
	},
	read: func(s scratch) (settings, error) {
		const script = `echo "== mysqld>"; "$1" --mysqld; echo "== alone mysqld>"; "$1" mysqld; echo "== client>"; "$1" client`
		output, err := s.shell(script, testtool.Path(s, "my_print_defaults"))
		found := settings{}
		for start, options := range parts(output) {
			found.take(start, mysqlKeys, pairs(strings.NewReplacer("--", "", "-", "_").Replace(options), "\n", "="))
		}
		return found, err
	},
}

var phpKeys = []familyKey{
	{name: "precision", values: numbers},
	{name: "user_agent", values: names},
	{name: "disable_functions", shape: oneLine, separator: ",", values: names},
	{name: "extension", shape: shared, values: names},
}

var phpFamily = program{
	name: "php", format: "php", line: `KEY = "VALUE"`, keys: phpKeys,
	members: []member{
		{path: "/etc/php/8.2/cli/php.ini", always: true, isTarget: true},
		{path: "/etc/php/8.2/cli/conf.d/10-early.ini", isTarget: true},
		{path: "/etc/php/8.2/cli/conf.d/20-module.ini", always: true, link: "/etc/php/8.2/mods-available/module.ini"},
		{path: "/etc/php/8.2/cli/conf.d/9-late.ini", isTarget: true},
		{path: "/etc/php/8.2/cli/conf.d/.hidden.ini"},
		{path: "/etc/php/8.2/cli/conf.d/z.conf", isTarget: true},
		{path: "/etc/php/8.2/mods-available/module.ini", always: true, isTarget: true},
	},
	read: func(s scratch) (settings, error) {
		// PHP names each extension that it fails to load.
		const script = `"$1" -d display_errors=1 -d display_startup_errors=1 -d log_errors=0 -r "$2" 2>&1`
		const code = `foreach (["precision", "user_agent", "disable_functions"] as $key) echo "\n$key=", ini_get($key);`
		output, err := s.shell(script, testtool.Path(s, "php"), code)
		found := settings{}
		found.take(">", phpKeys, pairs(strings.NewReplacer("Unable to load dynamic library '", "\nextension=", "' (", "\n").Replace(output), "\n", "="))
		return found, err
	},
}

var gitKeys = []familyKey{
	{name: "proxy", spelling: "Proxy", values: names},
	{name: "receivepack", spelling: "receivePack", values: names},
	{name: "pushurl", spelling: "pushURL", shape: shared, values: names},
}

var gitFamily = program{
	name: "git", format: "git", header: "[BLOCK]", line: "\tKEY = VALUE", keys: gitKeys,
	blocks: []string{`remote "origin"`}, otherBlocks: []string{`remote "Origin"`},
	members: []member{
		{path: "/srv/home/.gitconfig", always: true, isTarget: true, includes: []string{"include>path = work.inc", "include>path = ~/.config/git/local", "include>path = /etc/shared.inc"}},
		{path: "/srv/home/work.inc", always: true, isTarget: true, includes: []string{"include>path = more/nested.inc", `includeIf "gitdir:/nowhere/">path = never.inc`}},
		{path: "/srv/home/more/nested.inc", isTarget: true},
		{path: "/srv/home/.config/git/local", isTarget: true},
		{path: "/srv/home/never.inc"},
		{path: "/etc/shared.inc"},
	},
	read: func(s scratch) (settings, error) {
		output, err := s.shell(`HOME=/srv/home "$1" config --list`, testtool.Path(s, "git"))
		found := settings{}
		for _, remote := range []string{"origin", "Origin"} {
			found.take(`remote "`+remote+`">`, gitKeys, pairs(strings.ReplaceAll(output, "remote."+remote+".", ""), "\n", "="))
		}
		return found, err
	},
}

var pwqualityKeys = []familyKey{{name: "minlen", spelling: "MinLen", values: numbers}, {name: "dictpath", values: paths}}

var pwqualityFamily = program{
	name: "pwquality", format: "keyvalue", line: "KEY = VALUE", keys: pwqualityKeys,
	members: []member{
		{path: "/etc/security/pwquality.conf", always: true, isTarget: true},
		{path: "/etc/security/pwquality.conf.d/10-early.conf", isTarget: true},
		{path: "/etc/security/pwquality.conf.d/60-link.conf", link: "/etc/linked.conf"},
		{path: "/etc/security/pwquality.conf.d/9-late.conf", isTarget: true},
		{path: "/etc/security/pwquality.conf.d/.hidden.conf"},
		{path: "/etc/security/pwquality.conf.d/z.txt", isTarget: true},
		{path: "/etc/linked.conf", always: true},
	},
	read: func(s scratch) (settings, error) {
		const code = `import pwquality; s = pwquality.PWQSettings(); s.read_config(); print(f"minlen={s.minlen}\ndictpath={s.dictpath}")`
		output, err := s.shell(`"$1" -c "$2"`, testtool.Path(s, "judge-python"), code)
		found := settings{}
		found.take(">", pwqualityKeys, pairs(output, "\n", "="))
		return found, err
	},
}

var grubKeys = []familyKey{
	{name: "GRUB_TIMEOUT", spelling: "export GRUB_TIMEOUT", values: numbers},
	{name: "GRUB_DISABLE_RECOVERY", values: []string{"true", "yes", "1"}},
	{name: "GRUB_CMDLINE_LINUX", shape: oneLine, separator: " ", first: "$GRUB_CMDLINE_LINUX ", values: []string{"audit=1", "audit=0", "quiet", "apparmor=1"}},
	{name: "GRUB_PRELOAD_MODULES", shape: oneLine, separator: " ", first: "${GRUB_PRELOAD_MODULES} ", values: names},
}

var grubFamily = program{
	name: "grub", format: "shell", line: `KEY="VALUE"`, keys: grubKeys, needsLF: true,
	members: []member{
		{path: "/etc/default/grub", always: true, isTarget: true},
		{path: "/etc/default/grub.d/10-early.cfg", isTarget: true},
		{path: "/etc/default/grub.d/50-cloud.cfg", isTarget: true},
		{path: "/etc/default/grub.d/60-link.cfg", link: "/etc/linked.cfg"},
		{path: "/etc/default/grub.d/.hidden.cfg"},
		{path: "/etc/default/grub.d/z.conf", isTarget: true},
		{path: "/etc/linked.cfg", always: true},
	},
	read: func(s scratch) (settings, error) {
		// This is the order of grub-mkconfig.
		const code = `set -a; . /etc/default/grub; for x in /etc/default/grub.d/*.cfg; do if [ -e "$x" ]; then . "$x"; fi; done; env`
		output, err := s.shell(`"$1" -ec "$2"`, testtool.Path(s, "dash"), code)
		found := settings{}
		found.take(">", grubKeys, pairs(output, "\n", "="))
		return found, err
	},
}
