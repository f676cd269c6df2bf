output "ssh_ports" {
  value = provider::inlay::parse({
    config_type = "sshd"
    content     = "Port 22\nPort 2222\n"
  }).data.Port
}
