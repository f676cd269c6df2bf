package dialect

import "github.com/inlay-config/inlay/core/internal/format/statement"

var sshdFamily = statement.Family{
	Plans: byIncludes("an Include line", "/etc/ssh/sshd_config", "sshd_config"), Includes: sshIncludes, Spelling: sshSpelling,
	// For each connection, sshd lays the blocks that match over the rest.
	Everywhere: func(block string, k key) (is, overrides bool) { return block == "match all", !isGlobalOnly(k.ID) },
	Inherits:   true, AnyBoolean: true,
}

var sshFamily = statement.Family{
	Plans: byIncludes("an Include line", "/etc/ssh/ssh_config", "ssh_config", "config"), Includes: sshIncludes, Spelling: sshSpelling,
	Everywhere: func(block string, _ key) (is, overrides bool) {
		return block == "match all" || block == "host *", false
	},
	Covers: coversHost, BlocksShare: true, AnyBoolean: true,
	Competitors: func(id string) []string { return sshCompetitors[id] },
}

var sshCompetitors = map[string][]string{"proxycommand": {"proxyjump"}, "proxyjump": {"proxycommand"}}

func sshIncludes(e statement.Entry, _, main string) (patterns []string) {
	if !e.Key.Include {
		return nil
	}
	words, _ := splitSSH(e.Value.Raw, true)
	for _, word := range words {
		if pattern, known := fromHome(main, word, "/.ssh/config"); known {
			patterns = append(patterns, from(main, pattern))
		}
	}
	return patterns
}

// These are the keywords in the manuals of both programs.
var sshSpelling = spelling(`AcceptEnv AddKeysToAgent AddressFamily AllowAgentForwarding AllowGroups AllowStreamLocalForwarding AllowTcpForwarding
	AllowUsers AuthenticationMethods AuthorizedKeysCommand AuthorizedKeysCommandUser AuthorizedKeysFile
	AuthorizedPrincipalsCommand AuthorizedPrincipalsCommandUser AuthorizedPrincipalsFile Banner BatchMode BindAddress
	BindInterface CASignatureAlgorithms CanonicalDomains CanonicalizeFallbackLocal CanonicalizeHostname CanonicalizeMaxDots
	CanonicalizePermittedCNAMEs CertificateFile ChannelTimeout CheckHostIP ChrootDirectory Ciphers ClearAllForwardings
	ClientAliveCountMax ClientAliveInterval Compression ConnectTimeout ConnectionAttempts ControlMaster ControlPath
	ControlPersist DebianBanner DenyGroups DenyUsers DisableForwarding DynamicForward EnableEscapeCommandline EnableSSHKeysign
	EscapeChar ExitOnForwardFailure ExposeAuthInfo FingerprintHash ForceCommand ForkAfterAuthentication ForwardAgent ForwardX11
	ForwardX11Timeout ForwardX11Trusted GSSAPIAuthentication GSSAPICleanupCredentials GSSAPIClientIdentity
	GSSAPIDelegateCredentials GSSAPIKexAlgorithms GSSAPIKeyExchange GSSAPIRenewalForcesRekey GSSAPIServerIdentity
	GSSAPIStoreCredentialsOnRekey GSSAPIStrictAcceptorCheck GSSAPITrustDns GatewayPorts GlobalKnownHostsFile HashKnownHosts
	HostCertificate HostKey HostKeyAgent HostKeyAlgorithms HostKeyAlias HostbasedAcceptedAlgorithms HostbasedAuthentication
	HostbasedUsesNameFromPacketOnly Hostname IPQoS IdentitiesOnly IdentityAgent IdentityFile IgnoreRhosts IgnoreUnknown
	IgnoreUserKnownHosts Include KbdInteractiveAuthentication KbdInteractiveDevices KerberosAuthentication KerberosGetAFSToken
	KerberosOrLocalPasswd KerberosTicketCleanup KexAlgorithms KnownHostsCommand ListenAddress LocalCommand LocalForward LogLevel
	LogVerbose LoginGraceTime MACs MaxAuthTries MaxSessions MaxStartups ModuliFile NoHostAuthenticationForLocalhost
	NumberOfPasswordPrompts PKCS11Provider PasswordAuthentication PerSourceMaxStartups PerSourceNetBlockSize PermitEmptyPasswords
	PermitListen PermitLocalCommand PermitOpen PermitRemoteOpen PermitRootLogin PermitTTY PermitTunnel PermitUserEnvironment
	PermitUserRC PidFile Port PreferredAuthentications PrintLastLog PrintMotd ProxyCommand ProxyJump ProxyUseFdpass
	PubkeyAcceptedAlgorithms PubkeyAuthOptions PubkeyAuthentication RekeyLimit RemoteCommand RemoteForward RequestTTY
	RequiredRSASize RevokedHostKeys RevokedKeys SecurityKeyProvider SendEnv ServerAliveCountMax ServerAliveInterval SessionType
	SetEnv StdinNull StreamLocalBindMask StreamLocalBindUnlink StrictHostKeyChecking StrictModes Subsystem SyslogFacility
	TCPKeepAlive TrustedUserCAKeys Tunnel TunnelDevice UnusedConnectionTimeout UpdateHostKeys UseDNS UsePAM User
	UserKnownHostsFile VerifyHostKeyDNS VersionAddendum VisualHostKey X11DisplayOffset X11Forwarding X11UseLocalhost
	XAuthLocation  ObscureKeystrokeTiming PAMServiceName PerSourcePenalties PerSourcePenaltyExemptList RDomain RefuseConnection
	SshdAuthPath SshdSessionPath Tag WarnWeakCrypto`)
