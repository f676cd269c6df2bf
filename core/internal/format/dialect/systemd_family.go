package dialect

import (
	"path"
	"slices"
	"strings"

	"github.com/inlay-config/inlay/core/internal/format/statement"
)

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
	names, dropIns := []string{name}, within(folders, name+".d")
	if kind := path.Ext(name); kind != ".conf" && kind != "" && path.Base(folder) != "network" {
		names = withTemplate(name)
		dropIns = append(within(folders, dropInFolders(names)...), within(folders, kind[1:]+".d")...)
	}
	p.Sources = []source{{Folders: folders, Names: names}, {Folders: dropIns, Suffix: ".conf"}}
	return []plan{p}
}

// systemdFolders returns the folders that are searched together with one, or none if it is not systemd's.
func systemdFolders(folder string) []string {
	if strings.HasSuffix(folder, "/.config/systemd/user") {
		return append([]string{folder}, within(systemFolders, "systemd/user")...)
	}
	units := append([]string{"/etc/systemd/system.control", "/run/systemd/system.control", "/run/systemd/transient"}, within(systemFolders, "systemd/system")...)
	units = slices.Insert(units, 5, "/run/systemd/generator")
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

// dropInFolders returns those of a unit's names, and then those of each start of it that ends in a dash, the longest first.
func dropInFolders(names []string) (folders []string) {
	for _, name := range names {
		folders = append(folders, name+".d")
	}
	kind := path.Ext(names[0])
	stem := strings.TrimSuffix(names[0][:upTo(names[0], "@")], kind)
	for at := len(stem) - 2; at > 0; at-- {
		if stem[at] == '-' {
			folders = append(folders, stem[:at+1]+kind+".d")
		}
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
var isSystemdList = words(`Alias Also AmbientCapabilities BPFProgram BindPaths BindReadOnlyPaths BlockIODeviceWeight BlockIOReadBandwidth
	BlockIOWriteBandwidth CPUAffinity CacheDirectory CapabilityBoundingSet ConfigurationDirectory CoredumpFilter Delegate
	DeviceAllow DirectoryNotEmpty DisableControllers Documentation Environment EnvironmentFile ExecCondition ExecPaths ExecReload
	ExecSearchPath ExecStart ExecStartPost ExecStartPre ExecStop ExecStopPost ExecStopPre ExtensionDirectories ExtensionImages
	IODeviceLatencyTargetSec IODeviceWeight IOReadBandwidthMax IOReadIOPSMax IOWriteBandwidthMax IOWriteIOPSMax IPAddressAllow
	IPAddressDeny IPEgressFilterPath IPIngressFilterPath ImportCredential InaccessibleDirectories InaccessiblePaths
	LoadCredential LoadCredentialEncrypted LogExtraFields LogFilterPatterns LogsDirectory MountImages NFTSet NUMAMask NoExecPaths
	OnActiveSec OnBootSec OnCalendar OnStartupSec OnUnitActiveSec OnUnitInactiveSec OpenFile PassEnvironment PathChanged
	PathExists PathExistsGlob PathModified ReadOnlyDirectories ReadOnlyPaths ReadWriteDirectories ReadWritePaths RequiredBy
	RestartForceExitStatus RestartPreventExitStatus RestrictAddressFamilies RestrictFileSystems RestrictNamespaces
	RestrictNetworkInterfaces RootImageOptions RuntimeDirectory SecureBits SetCredential SetCredentialEncrypted SocketBindAllow
	SocketBindDeny StandardInputData StandardInputText StateDirectory SuccessExitStatus SupplementaryGroups Symlinks
	SystemCallArchitectures SystemCallFilter SystemCallLog TemporaryFileSystem UnsetEnvironment UpheldBy WantedBy
	DNS DNSStubListenerExtra DefaultEnvironment Domains FallbackDNS FallbackNTP KillExcludeUsers KillOnlyUsers ManagerEnvironment
	NTP
	Address AlternativeName BindCarrier DNSSECNegativeTrustAnchors Gateway IPVLAN IPv6ProxyNDPAddress MACVLAN MACsec Tunnel VLAN
	VXLAN`)
