package judges

import (
	"slices"
	"strings"
	"testing"

	"github.com/inlay-config/inlay/internal/testtool"
)

var redisKeys = []familyKey{
	{name: "replica-priority", spelling: "SLAVE-priority", values: numbers},
	{name: "masteruser", values: names},
	{name: "latency-tracking-info-percentiles", shape: oneLine, separator: " ", values: numbers},
	{name: "save", shape: addsUp, mayReplace: true, values: []string{"11 1", "12 1", "13 1"}},
}

var redisFamily = program{
	name: "redis", format: "redis", line: "KEY VALUE", keys: redisKeys,
	members: []member{
		{path: "/etc/redis/redis.conf", always: true, isTarget: true, includes: []string{">include /etc/redis/conf.d/*.conf", `>INCLUDE "/etc/redis/local.conf"`}},
		{path: "/etc/redis/conf.d/10-early.conf", isTarget: true},
		{path: "/etc/redis/conf.d/B.conf", always: true, isTarget: true, includes: []string{">include /etc/redis/nested.inc"}},
		{path: "/etc/redis/conf.d/a.conf", isTarget: true},
		{path: "/etc/redis/conf.d/link.conf", link: "/etc/linked.conf"},
		{path: "/etc/redis/conf.d/.hidden.conf"},
		{path: "/etc/redis/conf.d/z.txt", isTarget: true},
		{path: "/etc/redis/local.conf", always: true, isTarget: true},
		{path: "/etc/redis/nested.inc", always: true, isTarget: true},
		{path: "/etc/linked.conf", always: true},
	},
	read: func(s scratch) (settings, error) {
		const script = `mount -n --bind "$0/etc" /etc; exec "$@"`
		command := []string{"unshare", "--map-root-user", "--mount", "--net", "sh", "-ec", script, s.root, testtool.Path(s, "redis-server"), "/etc/redis/redis.conf"}
		printed, err := askServer(s.T, s.TempDir(), command, "CONFIG GET *")
		points := strings.Fields(strings.Join(printed["save"], " "))
		delete(printed, "save")
		for point := range slices.Chunk(points, 2) {
			printed.add("save", strings.Join(point, " "))
		}
		return atTop(printed), err
	},
}

func TestRedisSavePointsThatAreLost(t *testing.T) {
	t.Parallel()
	const include = "include /etc/redis/local.conf\n"
	s, points := newScratch(t), []string{"11 1", "12 1"}
	for _, c := range []struct{ main, local string }{
		{"save 13 1\n" + include, ""}, {include + "save 13 1\n", ""},
		{"save 13 1\n" + include, "save \"\"\n"}, {"save 13 1\n" + include, "save \"\"\nsave 11 1\n"},
	} {
		s.hold(files{"/etc/redis/redis.conf": c.main, "/etc/redis/local.conf": c.local})
		result, err := s.inlay(object{"path": "/etc/redis/redis.conf", "config_overrides": object{"save": points}})
		s.must(err)
		read, err := redisFamily.read(s)
		s.must(err)
		if slices.Equal(read[">save"], points) != (len(result.Warnings) == 0) {
			t.Errorf("%q: Redis has %q, and the warnings are %q", c, read[">save"], result.Warnings)
		}
	}
}

var chronyKeys = []familyKey{
	{name: "maxsamples", spelling: "MaxSamples", values: numbers},
	{name: "user", values: names},
	{name: "ntstrustedcerts", spelling: "NTSTrustedCerts", shape: addsUp, values: paths},
}

// chronyd prints the lines in the order that it reads them, and opens no sourcedir for that.
var chronyFamily = program{
	name: "chrony", format: "chrony", line: "KEY VALUE", keys: chronyKeys,
	members: []member{
		{path: "/etc/chrony/chrony.conf", always: true, isTarget: true, includes: []string{">confdir /etc/chrony/conf.d /run/chrony.d", ">include /etc/chrony/*.inc"}},
		{path: "/etc/chrony/conf.d/10-early.conf", isTarget: true},
		{path: "/etc/chrony/conf.d/B.conf", always: true, isTarget: true, includes: []string{">include /etc/chrony/nested"}},
		{path: "/etc/chrony/conf.d/a.conf", isTarget: true},
		{path: "/etc/chrony/conf.d/link.conf", link: "/etc/linked.conf"},
		{path: "/etc/chrony/conf.d/.hidden.conf"},
		{path: "/etc/chrony/conf.d/z.txt", isTarget: true},
		{path: "/etc/chrony/local.inc", isTarget: true},
		{path: "/etc/chrony/nested", always: true, isTarget: true},
		{path: "/run/chrony.d/30-run.conf"},
		{path: "/run/chrony.d/B.conf"},
		{path: "/etc/linked.conf", always: true},
	},
	read: func(s scratch) (settings, error) {
		output, err := s.shell(`"$1" -p -f /etc/chrony/chrony.conf`, testtool.Path(s, "chronyd"))
		found := settings{}
		found.take(">", chronyKeys, pairs(strings.ToLower(output), "\n", " "))
		return found, err
	},
}
