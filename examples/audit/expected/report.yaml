passwords: "yes"
set_in:
  - /etc/ssh/sshd_config.d/50-cloud-init.conf
