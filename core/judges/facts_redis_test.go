package judges

import (
	"strings"
	"testing"

	"github.com/inlay-config/inlay/core/value"
)

var redisCensuses = []census{redisCensus("redis-server"), redisCensus("redis-current"), redisCensus("valkey-server")}

// redisReaches matches the keys by which a server would reach beyond its folder, or outlive the test.
const redisReaches = `port=|^(daemonize|supervised|cluster-enabled|syslog-enabled|unixsocket|replicaof|slaveof|rdma-bind|oom-score-adj)=`

func redisCensus(tool string) census {
	return census{
		name: tool, format: "redis", fixed: redisReaches, noList: `^bind=`,
		report: func(t *testing.T, text string) (settings, error) { return reportRedis(t, tool, t.TempDir(), text) },
		probes: func(t *testing.T, c census, defaults settings) {
			for _, key := range keysOf(defaults) {
				if !matches(redisReaches, key+"=") {
					c.probeRedisNames(t, key, defaults)
					c.probeRedisWords(t, key, defaults[key][0])
				}
			}
		},
	}
}

// probeRedisNames changes one key. Any other that takes the same value is the same setting.
func (c census) probeRedisNames(t *testing.T, key string, defaults settings) {
	line := key + " " + another(defaults[key][0]) + "\n"
	found, err := c.report(t, line)
	if err != nil {
		return
	}
	for _, other := range changed(defaults, found) {
		if other != key && found[other][0] == found[key][0] && defaults[other][0] == defaults[key][0] {
			c.expectOneSetting(t, line, key, other)
			c.asSpaced().expectOneSetting(t, line, key, other)
		}
	}
}

func (c census) asSpaced() census {
	c.format = "spaced"
	return c
}

// probeRedisWords asks whether a key takes one string. A space in it then needs quotes, and otherwise a list is its words.
func (c census) probeRedisWords(t *testing.T, key, usual string) {
	if matches(`^(-?\d+|yes|no)$`, usual) {
		return
	}
	if _, err := c.report(t, key+" a b\n"); err == nil || !strings.Contains(err.Error(), "wrong number of arguments") {
		if usual != "" && key != "client-output-buffer-limit" && key != "save" { // these take a line an item
			if text := c.mustSet(t, "", key, listOf(strings.Fields(usual))); text != key+" "+usual+"\n" {
				t.Errorf("%s takes words, and a list gives %q", key, text)
			}
		}
		return
	}
	want := key + " \"a b\"\n"
	_, err := c.report(t, want)
	for _, c := range []census{c, c.asSpaced()} {
		// A key that takes a space in no way may be written in any.
		if text := c.mustSet(t, "", key, value.String("a b")); text != want && err == nil {
			t.Errorf("%s takes one string, and %s writes %q", key, c.format, text)
		}
	}
	if err == nil {
		c.expectWarning(t, "", key, value.Bool(false), "no boolean")
	}
}
