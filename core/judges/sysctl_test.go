package judges

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

var sysctl = judge{
	name: "sysctl", format: "sysctl", yes: "1", no: "0",
	read: oneByOne(func(t *testing.T, _ string, f file) (settings, error) {
		command := []string{"./sysctl", "--dry-run", "--ignore", "--load=-"}
		if os.Geteuid() == 0 {
			// Whatever sysctl makes of the file, it then cannot change this kernel.
			command = append([]string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}, command...)
		}
		cmd := exec.Command(command[0], command[1:]...)
		cmd.Dir, cmd.Stdin = beside(t, "sysctl", "../root/sbin"), strings.NewReader(f.text)
		output, err := cmd.CombinedOutput()
		return pairs(string(output), "\n", " = "), err
	}),
	sample: `kernel.domainname = first
	kernel/hostname=old
; why
kernel.domainname = old
#kernel.core_pattern=core
-net.ipv4.ip_forward = 0
kernel.printk = 3 4	1
vm.swappiness = 60
`,
	slots: []slot{
		{path: "kernel.domainname", name: "kernel.domainname"}, {path: "kernel.hostname", name: "kernel.hostname"},
		{path: "kernel.core_pattern", name: "kernel.core_pattern"}, {path: "kernel.poweroff_cmd", name: "kernel.poweroff_cmd"},
		{path: "net.ipv4.ip_forward", name: "net.ipv4.ip_forward", kind: boolean}, {"kernel.printk", "kernel.printk", phrases, words},
	},
	stock: stock{
		files:   []string{"sysctl etc/sysctl.conf", "sysctl usr/lib/sysctl.d/*", "sysctl usr/share/doc/procps/examples/sysctl.conf"},
		setting: `^(#? ?)([a-z]+[./][\w./-]+) ?= ?(.*)`, heard: 10,
	},
}
