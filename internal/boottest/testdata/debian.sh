#!/bin/sh
# Runs inside the guest, and leaves what the test looks at.
# shellcheck source=internal/boottest/testdata/common.sh
. /media/seed/common.sh

cloud-init status --long >outcome
grep WARNING /var/log/cloud-init.log >complaints
ls /sys/class/net >devices
mv /run/order order
hostname >name
id -Gn app >groups
cp -r /srv /etc/demo.ini .
stat -c '%n %a %U:%G' /srv/* /srv/new/* /etc/demo.ini /etc/sudoers /home/app /usr/local/bin/inlay >modes
compare /etc/ssh/sshd_config /etc/login.defs /etc/fstab /etc/systemd/journald.conf
echo $(($(df -m --output=size / | tail -n 1) / 20)) >twentieth
sshd -T >sshd-values
log_in >login
mount -o remount /dev/shm
findmnt -no OPTIONS /dev/shm >shm
look_for_secret after

# A later boot of the same instance starts with this stage.
cloud-init init
mv /run/order order-of-a-later-boot

run_again refused
cp /srv/after-failure .
ls /srv/by-number >by-number
look_for_secret after-failure
mv /run/secret-* .
