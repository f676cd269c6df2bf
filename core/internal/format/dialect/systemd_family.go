package dialect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
)

var systemdFamily = statement.Family{
	Plans: systemdPlans, Adjust: adjustAcrossSystemd, NeedsReset: takesOneCommand, AnyBoolean: true,
	ByName: func(k key) bool {
		return k.ID == "Environment" || k.ID == "DefaultEnvironment" || k.ID == "ManagerEnvironment"
	},
}

// systemdPlans finds the unit or the daemon's file that a file is or adds to, and all its drop-ins.
func systemdPlans(file string) []plan {
	name, folder := path.Base(file), path.Dir(file)
	owner, isDropIn := strings.CutSuffix(path.Base(folder), ".d")
	if isDropIn {
		name, folder = owner, path.Dir(folder)
	}
	p, folders := plan{IsDropIn: isDropIn, IfUnread: endItsName(".conf")}, systemdFolders(folder)
	switch {
	case folders == nil:
		return nil
	case !slices.Contains(systemFolders, strings.Split(folder, "/systemd")[0]): // a user's own
		p.Main = path.Join(folder, name)
	case !isDropIn:
		p.IfUnread = "a file of the same name under /etc or /run hides it, so edit that one"
	}
	if kind := path.Ext(name); kind != ".conf" && kind != "" && path.Base(folder) != "network" {
		p.ByLinks = func(links statement.Links) []source { return unitSources(namesOfUnit(name, folders, links), folders) }
	} else {
		p.Sources = []source{{Folders: folders, Names: []string{name}}, {Folders: within(folders, name+".d"), Suffix: ".conf"}}
	}
	return []plan{p}
}

// unitSources returns a unit's file, and the drop-ins for each of its names and for its kind.
func unitSources(names, folders []string) []source {
	var dropIns []string
	for _, name := range names {
		dropIns = append(dropIns, within(folders, dropInFolders(name)...)...)
	}
	dropIns = append(dropIns, within(folders, path.Ext(names[0])[1:]+".d")...)
	return []source{{Folders: folders, Names: withTemplate(names[0])}, {Folders: dropIns, Suffix: ".conf"}}
}

// namesOfUnit returns a unit's true name and then its aliases, which are links to it, as sshd.service is to ssh.service.
func namesOfUnit(name string, folders []string, links statement.Links) []string {
	trueNames := map[string]string{}
	for _, folder := range slices.Backward(folders) {
		for alias, realPath := range links(folder, path.Ext(name)) {
			trueNames[alias] = alias
			// A link to a template is an instance, and one to another place is only the unit's file.
			if slices.Contains(folders, path.Dir(realPath)) && !strings.Contains(path.Base(realPath), "@") {
				trueNames[alias] = path.Base(realPath)
			}
		}
	}
	names := []string{cmp.Or(trueNames[name], name)}
	for alias, trueName := range trueNames {
		if trueName == names[0] && alias != trueName {
			names = append(names, alias)
		}
	}
	slices.Sort(names[1:])
	return names
}

// systemdFolders returns the folders that are searched together with one, or none if it is not systemd's.
func systemdFolders(folder string) []string {
	if strings.HasSuffix(folder, "/.config/systemd/user") {
		return append([]string{folder}, within(systemFolders, "systemd/user")...)
	}
	units := slices.Concat(
		[]string{"/etc/systemd/system.control"},
		within([]string{"/run/systemd"}, "system.control", "transient", "generator.early"),
		within([]string{"/etc/systemd", "/run/systemd"}, "system", "system.attached"),
		[]string{"/run/systemd/generator"},
		within(systemFolders[2:], "systemd/system"),
		[]string{"/run/systemd/generator.late"},
	)
	for _, folders := range [][]string{units, within(systemFolders, "systemd"), within(systemFolders, "systemd/user"), within(systemFolders, "systemd/network")} {
		if slices.Contains(folders, folder) {
			return folders
		}
	}
	return nil
}

// withTemplate returns a unit's name, and that of its template if it is an instance.
func withTemplate(name string) []string {
	if prefix, _, isInstance := strings.Cut(name, "@"); isInstance && name != prefix+"@"+path.Ext(name) {
		return []string{name, prefix + "@" + path.Ext(name)}
	}
	return []string{name}
}

// dropInFolders returns those of a name and of its template, and then those of each start of it that ends in a dash.
func dropInFolders(name string) (folders []string) {
	kind := path.Ext(name)
	stem, instance, _ := strings.Cut(strings.TrimSuffix(name, kind), "@")
	var starts []string
	for at := len(stem) - 2; at > 0; at-- {
		if stem[at] == '-' {
			starts = append(starts, stem[:at+1])
		}
	}
	for _, own := range withTemplate(name) {
		folders = append(folders, own+".d")
	}
	for _, start := range starts {
		folders = append(folders, start+kind+".d")
	}
	for i := 0; i < len(starts) && instance != ""; i++ {
		folders = append(folders, starts[i]+"@"+instance+kind+".d", starts[i]+"@"+kind+".d")
	}
	return folders
}

// takesOneCommand reports the key whose second line makes systemd refuse the unit.
func takesOneCommand(section string, k key, valueOf statement.ValueOf) bool {
	return section == "Service" && k.ID == "ExecStart" && valueOf("Service", "Type") != "oneshot"
}

// adjustAcrossSystemd lets each file add to a list. Of any other key, the last line counts.
func adjustAcrossSystemd(section string, k key, valueOf statement.ValueOf) key {
	isDependency := isSystemdDependency(k.ID)
	isList := isDependency || isSystemdList(k.ID) || section == "Match" ||
		slices.ContainsFunc([]string{"Assert", "Condition", "Listen"}, func(start string) bool { return strings.HasPrefix(k.ID, start) })
	if !isList || takesOneCommand(section, k, valueOf) {
		return lastWins(k)
	}
	if isDependency {
		k.Reset = nil
	}
	return shared(k)
}

// An empty line does not reset a dependency.
var isSystemdDependency = words(`After Before BindTo BindsTo Conflicts JoinsNamespaceOf OnFailure OnSuccess PartOf PropagateReloadFrom PropagateReloadTo
	PropagatesReloadTo PropagatesStopTo ReloadPropagatedFrom Requires RequiresMountsFor Requisite Sockets StopPropagatedFrom
	Upholds Wants WantsMountsFor`)

// isSystemdList holds the other keys that add up: those of units, then of the daemons, then of networks.
// systemd-analyze judges the first. The source of the rest is the manuals systemd-system.conf(5) and systemd.network(5), and those of the daemons.
var isSystemdList = words(`Alias AllowedCPUs AllowedMemoryNodes Also AmbientCapabilities StartupAllowedCPUs StartupAllowedMemoryNodes
	BPFProgram BindPaths BindReadOnlyPaths BlockIODeviceWeight BlockIOReadBandwidth
	BlockIOWriteBandwidth CPUAffinity CacheDirectory CapabilityBoundingSet ConfigurationDirectory CoredumpFilter Delegate
	DeviceAllow DirectoryNotEmpty DisableControllers Documentation Environment EnvironmentFile ExecCondition ExecPaths ExecReload
	ExecSearchPath ExecStart ExecStartPost ExecStartPre ExecStop ExecStopPost ExecStopPre ExtensionDirectories ExtensionImages
	IODeviceLatencyTargetSec IODeviceWeight IOReadBandwidthMax IOReadIOPSMax IOWriteBandwidthMax IOWriteIOPSMax IPAddressAllow
	IPAddressDeny IPEgressFilterPath IPIngressFilterPath ImportCredential InaccessibleDirectories InaccessiblePaths
	LoadCredential LoadCredentialEncrypted LogExtraFields LogFilterPatterns LogsDirectory MountImages NFTSet NUMAMask NoExecPaths
	OnActiveSec OnBootSec OnCalendar OnStartupSec OnUnitActiveSec OnUnitInactiveSec OpenFile PassEnvironment PathChanged
	PathExists PathExistsGlob PathModified ReadOnlyDirectories ReadOnlyPaths ReadWriteDirectories ReadWritePaths RequiredBy
	RestartForceExitStatus RestartPreventExitStatus RestrictAddressFamilies RestrictFileSystems RestrictNamespaces
	RestrictNetworkInterfaces RootImageOptions RuntimeDirectory SetCredential SetCredentialEncrypted SocketBindAllow
	SocketBindDeny StandardInputData StandardInputText StateDirectory SuccessExitStatus SupplementaryGroups Symlinks
	SystemCallArchitectures SystemCallFilter SystemCallLog TemporaryFileSystem UnsetEnvironment UpheldBy WantedBy
	DNS DNSStubListenerExtra DefaultEnvironment Domains FallbackDNS FallbackNTP KillExcludeUsers KillOnlyUsers ManagerEnvironment
	NTP
	Address AlternativeName BindCarrier DNSSECNegativeTrustAnchors Gateway IPVLAN IPv6ProxyNDPAddress MACVLAN MACsec Tunnel VLAN
	IPoIB IPVTAP MACVTAP VXLAN Xfrm`)
