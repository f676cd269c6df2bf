terraform {
  required_providers {
    inlay = {
      source = "terraform.local/inlay/inlay"
    }
  }
}

variable "inlay_url" {
  description = "Where machines get the bare binary."
  type        = string
  default     = "https://downloads.example.com/inlay_linux_amd64"
}

variable "inlay_sha256" {
  description = "Its checksum. With this default, no machine runs it."
  type        = string
  default     = "0000000000000000000000000000000000000000000000000000000000000000"
}

data "inlay_userdata" "hardened" {
  cloud  = "aws"
  strict = true

  inlay_binary = { amd64 = { url = var.inlay_url, sha256 = var.inlay_sha256 } }

  # sshd -t needs this folder, which is missing until sshd has started.
  config_overrides = { bootcmd = ["mkdir -p /run/sshd"] }

  edits = {
    "/etc/ssh/sshd_config" = {
      config_overrides = { MaxAuthTries = 3, PasswordAuthentication = false, X11Forwarding = false }
      conflicts        = "resolve"
      validate         = "sshd -t -f %s"
    }
    "/etc/login.defs" = {
      config_overrides = { UMASK = "027" }
    }
    "/etc/fstab" = {
      config_overrides = {
        "$merge" = [{ path = "/dev/shm", src = "tmpfs", fstype = "tmpfs", opts = { "$append" = ["nodev", "nosuid", "noexec"] } }]
      }
    }
  }

  script = [
    <<-EOT
      set -eu
      # The size of the disk is known only at boot. The journal gets a twentieth.
      megabytes=$(df -m --output=size /var/log | tail -n 1)
      inlay set /etc/systemd/journald.conf "Journal.SystemMaxUse=$((megabytes / 20))M"
      systemctl try-restart systemd-journald.service 'ssh*.service'
    EOT
  ]
}

output "user_data" {
  value     = data.inlay_userdata.hardened.rendered
  sensitive = true
}
