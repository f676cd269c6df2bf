package cloudconfig

import "sync"

// document is what the modules of cloud-init 26.2 read. It keeps the names that
// have gone since 22.4, which older images still take.
var document = sync.OnceValue(func() *shape {
	command := either(text, texts)
	return record(keys{
		// Files and commands.
		"write_files": listOf(record(keys{
			"path! content":     text,
			"permissions owner": anything, // checkFiles says more than a type could
			"append defer":      flag,
			"encoding":          oneOf("b64 base64 gz gzip gz+b64 gz+base64 gzip+b64 gzip+base64 text/plain"),
			"source":            record(keys{"uri!": text, "headers": mapOf(text)}),
		})),
		"bootcmd": listOf(command),
		"runcmd":  listOf(either(command, null)),

		// Accounts and SSH.
		"users":  either(text, anyMap, listOf(either(text, texts, user().needingOne("name snapuser")))),
		"user":   either(text, user()),
		"groups": either(text, mapOf(command), listOf(either(text, mapOf(command)))),
		"chpasswd": record(keys{
			"expire": flag,
			"list":   command,
			"users":  listOf(record(keys{"name! password": text, "type": oneOf("hash text RANDOM")})),
		}),
		"ssh": record(keys{"emit_keys_to_console!": flag}),
		"ssh_keys": record(keys{`rsa_private rsa_public rsa_certificate ecdsa_private ecdsa_public ecdsa_certificate
			ed25519_private ed25519_public ed25519_certificate dsa_private dsa_public dsa_certificate`: text}),
		"ssh_genkeytypes":      listOf(oneOf("rsa ecdsa ed25519 dsa")),
		"ssh_publish_hostkeys": record(keys{"enabled": flag, "blacklist": texts}),
		"ssh_pwauth":           either(flag, text),

		"password authkey_hash disable_root_opts":                                                text,
		"allow_public_ssh_keys disable_root no_ssh_fingerprints ssh_deletekeys ssh_quiet_keygen": flag,
		"ssh_authorized_keys ssh_import_id ssh_fp_console_blacklist ssh_key_console_blacklist":   texts,

		// Packages.
		"packages":       listOf(either(command, record(keys{"apt snap": listOf(command)}))),
		"apt":            apt(),
		"apt_pipelining": either(number, flag, oneOf("os none unchanged")),
		"apk_repos": record(keys{
			"preserve_repositories": flag,
			"local_repo_base_url":   text,
			"alpine_repo":           either(null, record(keys{"version! base_url": text, "community_enabled testing_enabled": flag})),
		}),
		"yum_repo_dir": text,
		"yum_repos": mapOf(record(keys{"name baseurl metalink mirrorlist": text, "enabled": flag}).
			andOthers().needingOne("baseurl metalink mirrorlist")),
		"zypper": record(keys{"config": anyMap, "repos": listOf(record(keys{"id! baseurl!": text}).andOthers())}).andOthers(),
		"snap": record(keys{
			"assertions": either(texts, mapOf(text)),
			"commands":   either(listOf(command), mapOf(command)),
		}),
		"drivers":             record(keys{"nvidia": record(keys{"license-accepted!": flag, "version": text})}),
		"grub_dpkg grub-dpkg": record(keys{"enabled": flag, "grub-pc/install_devices grub-efi/install_devices": text, "grub-pc/install_devices_empty": either(flag, text)}),

		"package_update package_upgrade package_reboot_if_required apt_update apt_upgrade apt_reboot_if_required": flag,

		// Disks.
		"device_aliases": mapOf(text),
		"disk_setup": mapOf(record(keys{
			"table_type": oneOf("mbr gpt"),
			"layout":     either(flag, oneOf("remove"), listOf(either(number, listOf(either(number, text))))),
			"overwrite":  flag,
		})),
		"fs_setup": listOf(record(keys{
			"device filesystem label replace_fs": text,
			"partition":                          either(number, textLike(`auto|any|none|\d+`, "auto, any, none or 1")),
			"overwrite":                          flag,
			"cmd extra_opts":                     command,
		})),
		"growpart":             record(keys{"mode": either(flag, oneOf("auto growpart gpart off")), "devices": texts, "ignore_growroot_disabled": flag}),
		"resize_rootfs":        either(flag, oneOf("noblock")),
		"mounts":               listOf(listOf(either(text, null))),
		"mount_default_fields": listOf(either(text, null)),
		"swap":                 record(keys{"filename": text, "size maxsize": either(number, textLike(`auto|\d*\.?\d+([KMGT]i?)?B?`, "auto or 2G"))}),

		// Names, time and network.
		"hostname fqdn timezone locale_configfile": text,
		"locale":           either(text, flag),
		"keyboard":         record(keys{"layout! model variant options": text}),
		"manage_etc_hosts": either(flag, oneOf("localhost template")),
		"resolv_conf":      record(keys{"nameservers searchdomains sortlist": listOf(anything), "domain": text, "options": anyMap}),
		"ntp": either(null, record(keys{
			"servers pools peers allow": texts,
			"ntp_client":                text,
			"enabled":                   flag,
			"config":                    record(keys{"confpath check_exe service_name template": text, "packages": texts}),
		})),
		"ca_certs ca-certs": record(keys{"remove_defaults remove-defaults": flag, "trusted": texts}),
		"wireguard":         either(null, record(keys{"interfaces!": listOf(record(keys{"name config_path content": text})), "readinessprobe": texts})),
		"fan":               record(keys{"config! config_path": text}),
		"updates":           record(keys{"network": record(keys{"when!": listOf(oneOf("boot boot-new-instance boot-legacy hotplug"))})}),

		"preserve_hostname prefer_fqdn_over_hostname create_hostname_file manage_resolv_conf disable_ec2_metadata": flag,

		// Agents and subscriptions.
		"ansible":                     ansible(),
		"chef":                        chef(),
		"puppet":                      puppet(),
		"salt_minion":                 record(keys{"pkg_name service_name config_dir pki_dir public_key private_key": text, "conf grains": anyMap}),
		"mcollective":                 record(keys{"conf": record(keys{"public-cert private-cert": text}).andOthers()}),
		"spacewalk":                   record(keys{"server proxy activation_key": text}),
		"landscape":                   landscape(),
		"rh_subscription":             redHat(),
		"ubuntu_pro ubuntu_advantage": ubuntuPro(),

		// The rest of the machine.
		"lxd":     lxd(),
		"rsyslog": rsyslog(),
		"rpi": record(keys{
			"enable_usb_gadget": flag,
			"interfaces":        record(keys{"spi i2c onewire": flag, "serial": either(flag, record(keys{"console hardware": flag}).andOthers())}).andOthers(),
		}).andOthers(),
		"random_seed":      record(keys{"file data": text, "encoding": oneOf("raw b64 base64 gz gzip"), "command": texts, "command_required": flag}),
		"byobu_by_default": oneOf("enable disable user system enable-user disable-user enable-system disable-system"),
		"autoinstall":      record(keys{"version!": number}).andOthers(),

		// The boot itself.
		"final_message": text,
		"power_state": record(keys{
			"mode!":     oneOf("poweroff reboot halt"),
			"delay":     either(number, textLike(`now|\+?\d+`, "now or 5")),
			"message":   text,
			"timeout":   number,
			"condition": either(text, flag, listOf(anything)),
		}),
		"phone_home": record(keys{
			"url!":  text,
			"post":  either(oneOf("all"), listOf(oneOf("instance_id hostname fqdn pub_key_rsa pub_key_ecdsa pub_key_ed25519 pub_key_dsa"))),
			"tries": number,
		}),
		"output":      record(keys{"all init config final": either(command, record(keys{"output error": text}))}),
		"reporting":   mapOf(reporter()),
		"vendor_data": record(keys{"enabled": either(flag, text), "prefix": either(text, listOf(either(text, number)))}),
		"merge_how merge_type": either(text, listOf(record(keys{
			"name!":     oneOf("list dict str"),
			"settings!": listOf(oneOf("append prepend replace no_replace allow_delete recurse_dict recurse_list recurse_array recurse_str")),
		}))),
		"cloud_init_modules cloud_config_modules cloud_final_modules": listOf(either(text, listOf(anything))),

		"launch-index":    number,
		"system_info":     anyMap,
		"migrate version": anything,
	})
})

func user() *shape {
	return record(keys{
		"name snapuser gecos homedir shell passwd expiredate inactive":                                                          text,
		"hashed_passwd plain_text_passwd primary_group selinux_user hashed-passwd plain-text-passwd primary-group selinux-user": text,
		"system create_groups lock_passwd no_create_home no_log_init no_user_group ssh_redirect_user":                           flag,
		"create-groups lock-passwd no-create-home no-log-init no-user-group ssh-redirect-user":                                  flag,
		"doas ssh_authorized_keys ssh_import_id ssh-authorized-keys ssh-import-id":                                              texts,

		"groups": either(text, texts, anyMap),
		"sudo":   either(text, flag, null, listOf(either(text, null))),
		"uid":    either(number, text),
	})
}

func apt() *shape {
	return record(keys{
		"conf sources_list add_apt_repo_match proxy http_proxy https_proxy ftp_proxy": text,

		"preserve_sources_list": flag,
		"disable_suites":        texts,
		"debconf_selections":    mapOf(text),
		"primary security":      listOf(record(keys{"arches! search": texts, "uri key keyid keyserver": text, "search_dns": flag})),
		"sources":               mapOf(record(keys{"source filename key keyid keyserver": text, "append": flag})),
	})
}

func ansible() *shape {
	const shared = "module_name module_path inventory connection private_key vault_id vault_password_file scp_extra_args sftp_extra_args sleep tags skip_tags"
	pull := record(keys{
		shared: text,
		"url! playbook_name checkout timeout ssh_common_args": text,
		"accept_host_key clean full diff verify_commit":       flag,
		"playbook_names": texts,
	}).needingOne("playbook_names playbook_name")
	run := record(keys{
		shared: text,
		"playbook_name playbook_dir become_password_file connection_password_file args extra_vars": text,
		"list_hosts syntax_check check diff": flag,
		"timeout background poll forks":      number,
	}).andOthers()
	return record(keys{
		"install_method":                       oneOf("distro pip"),
		"package_name run_user ansible_config": text,
		"galaxy":                               record(keys{"actions!": listOf(texts)}),
		"pull":                                 either(pull, listOf(pull)),
		"setup_controller":                     record(keys{"repositories": listOf(record(keys{"path! source!": text})), "run_ansible": listOf(run)}),
	})
}

func chef() *shape {
	return record(keys{
		`server_url node_name environment validation_name validation_cert validation_key client_key encrypted_data_bag_secret
		config_path firstboot_path file_backup_path file_cache_path json_attribs pid_file log_level log_location
		omnibus_url omnibus_version ssl_verify_mode`: text,
		"exec force_install show_time": flag,
		"directories run_list":         texts,
		"initial_attributes":           anyMap,
		"omnibus_url_retries":          number,
		"install_type":                 oneOf("packages gems omnibus"),
		"chef_license":                 oneOf("accept accept-silent accept-no-persist"),
	})
}

func puppet() *shape {
	return record(keys{
		"version collection package_name aio_install_url conf_file ssl_dir csr_attributes_path": text,

		"install cleanup exec start_service": flag,
		"install_type":                       oneOf("packages aio"),
		"exec_args":                          texts,
		"conf":                               record(keys{"main server agent user": anyMap, "ca_cert": text}),
		"csr_attributes":                     record(keys{"custom_attributes extension_requests": anyMap}),
	})
}

func landscape() *shape {
	return record(keys{"client!": record(keys{
		"account_name! computer_title! registration_key url ping_url data_path tags http_proxy https_proxy": text,

		"log_level": oneOf("debug info warning error critical"),
	}).andOthers()})
}

func redHat() *shape {
	return record(keys{
		"username password release_version activation_key service_level rhsm_baseurl server_hostname": text,
		"activation-key service-level rhsm-baseurl server-hostname":                                   text,
		"add_pool enable_repo disable_repo add-pool enable-repo disable-repo":                         texts,

		"auto_attach auto-attach": flag,
		"org":                     either(text, number),
	})
}

func ubuntuPro() *shape {
	const proxies = "http_proxy https_proxy global_apt_http_proxy global_apt_https_proxy ua_apt_http_proxy ua_apt_https_proxy"
	return record(keys{
		"token":              text,
		"enable enable_beta": texts,
		"features":           record(keys{"disable_auto_attach": flag}),
		"config":             record(keys{proxies: either(text, null)}).andOthers(),
	})
}

func lxd() *shape {
	return record(keys{
		"preseed": text,
		"init": record(keys{
			"network_address storage_create_device storage_pool trust_password": text,

			"network_port storage_create_loop": number,
			"storage_backend":                  oneOf("zfs dir lvm btrfs"),
		}),
		"bridge": record(keys{
			"name domain ipv4_address ipv4_dhcp_first ipv4_dhcp_last ipv6_address": text,

			"mode!": oneOf("none existing new"),
			"mtu ipv4_netmask ipv4_dhcp_leases ipv6_netmask": number,
			"ipv4_nat ipv6_nat": flag,
		}),
	})
}

func rsyslog() *shape {
	return record(keys{
		"config_dir config_filename check_exe": text,
		"configs":                              listOf(either(text, record(keys{"content! filename": text}))),
		"remotes":                              anyMap,
		"service_reload_command":               either(oneOf("auto"), texts),
		"install_rsyslog":                      flag,
		"packages":                             texts,
	})
}

// reporter may be null, which turns a default one off.
func reporter() *shape {
	return either(null, record(keys{
		"endpoint consumer_key consumer_secret token_key token_secret kvp_file_path": text,

		"type!":           oneOf("log print webhook hyperv"),
		"level":           oneOf("DEBUG INFO WARN ERROR FATAL"),
		"timeout retries": number,
		"event_types":     texts,
	}))
}
