#!/bin/sh
# Runs inside the guest, and leaves what the test looks at.
# shellcheck source=internal/boottest/testdata/common.sh
. /media/seed/common.sh

cloud-init status --long >outcome
grep WARNING /var/log/cloud-init.log >complaints
getenforce >mode
stat -c '%n %C' /etc /etc/ssh/sshd_config /etc/login.defs /etc/hosts.deny /etc/ethers /etc/named.ini /usr/local/bin/inlay >labels
compare /etc/login.defs /etc/hosts.deny
sshd -T >sshd-values
cat "/proc/$(systemctl show --value -p MainPID ssh)/attr/current" >sshd-domain
log_in >login

run_again mismatch
