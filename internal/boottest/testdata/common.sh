#!/bin/sh
# What the probes and the userdata call inside the guest. With arguments, it runs them.

# step NAME logs a step of the boot, with what has been done before it.
step() {
	{
		printf '%s:' "$1"
		[ ! -e /srv/early ] || printf ' files'
		! grep -q ^app: /etc/passwd || printf ' user'
		[ ! -e /etc/demo.ini ] || printf ' package'
		[ ! -e /srv/deferred ] || printf ' deferred'
		[ ! -e /srv/new ] || printf ' edits'
		echo
	} >>/run/order
}

# look_for_secret NAME lists the files and command lines in which nobody can read the secret.
look_for_secret() {
	cp /media/seed/secret /var/tmp/control
	chmod 644 /var/tmp/control
	setpriv --reuid nobody --regid nogroup --clear-groups \
		grep -rlsF -D skip --exclude-dir selinux -f /media/seed/secret \
		/etc /home /root /run /srv /tmp /var /proc/[0-9]*/cmdline /proc/[0-9]*/environ >"/run/secret-$1"
	return 0
}

# compare FILE... leaves the lines that each has lost and gained since the image was built.
compare() {
	for file; do
		debugfs -R "cat $file" /dev/vdd 2>/dev/null |
			diff --unchanged-line-format= --old-line-format=-%L --new-line-format=+%L - "$file" >"${file##*/}.diff"
	done
}

# log_in uses the guest's own host key as a user's, which spares making one.
log_in() {
	cat /etc/ssh/ssh_host_ed25519_key.pub >>/home/debian/.ssh/authorized_keys
	restorecon -R /home/debian
	ssh -i /etc/ssh/ssh_host_ed25519_key -o BatchMode=yes -o StrictHostKeyChecking=no debian@127.0.0.1 echo logged in
}

checksums() {
	find /etc/ssh /usr/local/bin /etc/demo.ini /etc/other-ran -type f ! -name 'ssh_host_*' -exec md5sum {} + 2>/dev/null | sort
}

# run_again FOLDER has cloud-init start a new instance from the userdata in that folder of the seed.
run_again() {
	mkdir "$1"
	checksums >"$1/before"
	rm -r /var/lib/cloud /run/cloud-init/status.json /run/cloud-init/result.json /var/log/cloud-init-output.log
	mkdir -p /var/lib/cloud/seed/nocloud-net
	install -m 600 "/media/seed/$1/user-data" /var/lib/cloud/seed/nocloud-net
	echo "instance-id: i-$1" >/var/lib/cloud/seed/nocloud-net/meta-data
	# Without the modules of the first stage, nothing but the userdata changes a file.
	printf 'datasource: {NoCloud: {fs_label: null}}\ncloud_init_modules: [bootcmd]\n' >/etc/cloud/cloud.cfg.d/99-again.cfg
	cloud-init init
	cloud-init modules --mode final
	cloud-init status --long >"$1/status"
	cp /var/log/cloud-init-output.log "$1/output"
	cp /var/log/inlay-edits.json "$1/reply"
	checksums >"$1/after"
}

"$@"
