terraform {
  required_providers {
    inlay = {
      source = "terraform.local/inlay/inlay"
    }
  }
}

variable "token" {
  type      = string
  sensitive = true
  default   = "replace: me # please"
}

variable "own_ingress" {
  type    = bool
  default = true
}

data "inlay_userdata" "server" {
  cloud  = "hetzner"
  strict = true

  config_overrides = { hostname = "k3s-1", packages = ["curl"] }

  files = {
    "/etc/rancher/k3s/config.yaml" = {
      permissions = "0600"

      config_type = "yaml"
      content     = file("${path.module}/config.yaml")
      vars        = { token = var.token, names = ["k3s.example.com", "192.0.2.10"] }
      layers      = [var.own_ingress ? { disable = { "$append" = ["traefik"] } } : null]
    }
    "/etc/sysctl.d/90-k3s.conf" = {
      config_type = "sysctl"
      content     = { "fs.inotify.max_user_instances" = 1024 }
    }
  }

  script = [
    "set -eu",
    "sysctl --system",
    "curl -fsSL https://get.k3s.io -o /root/install-k3s.sh",
    "sh /root/install-k3s.sh",
  ]
}

output "user_data" {
  value     = data.inlay_userdata.server.rendered
  sensitive = true
}
