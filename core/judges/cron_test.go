package judges

import (
	"strings"

	"github.com/inlay-config/inlay/core"
)

var (
	crontab       = cronJudge("crontab", "cron.user_tables", "")
	systemCrontab = cronJudge("system-crontab", "cron.system_tables", "alice ", column{name: "user", usual: accounts})
)

func cronJudge(format core.Format, function, user string, more ...column) judge {
	return judge{
		name: string(format), format: format, read: boxed(function, "cron cron"), needsLF: true, needsLastNewline: true,
		sample: strings.ReplaceAll(`# why
BARE=old
  DOUBLE = "old one"
SINGLE='old'
@reboot USER first
  @reboot	USER date +\%F # no comment
`, "USER ", user),
		table: &table{kinds: [][]column{
			append([]column{{name: "command"}, {name: "schedule", usual: []string{"@reboot"}}}, more...),
			{{name: "variable", usual: []string{"NEW", "new_2"}}, {name: "value"}},
		}},
	}
}
