package judges

import "testing"

var hosts = judge{
	name: "hosts", format: "hosts", namedBy: "address",
	// glibc reads only /etc/hosts, so the file takes that place in a mount namespace of its own.
	read: oneByOne(func(t *testing.T, dir string, f file) (settings, error) {
		const script = `mount --bind "$0" /etc/hosts && for address; do getent --service files hosts "$address" || [ $? = 2 ]; done`
		command := []string{"unshare", "--map-root-user", "--mount", "sh", "-ec", script, write(t, dir, "hosts", f.text), "127.0.0.1"}
		output, err := runQuiet(dir, append(command, f.names...)...)
		return pairs(singleSpaced(output), "\n", " "), err
	}),
	sample: `127.0.0.1	localhost
192.0.2.1	one.example one # why
10.1 skipped
2001:DB8:0::2 two.example   two
`,
	slots: []slot{{"192.0.2.1>names", "192.0.2.1", list, words}, {"2001:db8::2>names", "2001:db8::2", list, words}},
}
