terraform {
  required_providers {
    inlay = {
      source = "terraform.local/inlay/inlay"
    }
  }
}

locals {
  # In real use these come from aws_eks_cluster.
  cluster = {
    name        = "shop"
    endpoint    = "https://shop.example.com"
    certificate = base64encode("replace me")
    cidr        = "10.100.0.0/16"
  }
  labels = { "example.com/pool" = "batch" }

  # Amazon Linux 2023: nodeadm finds its NodeConfig among the MIME parts.
  nodeadm = provider::inlay::userdata({
    cloud  = "aws"
    strict = true
    script = ["sysctl -w vm.max_map_count=262144"]
    parts = [{
      content_type = "application/node.eks.aws"
      config_type  = "yaml"
      content = {
        apiVersion = "node.eks.aws/v1alpha1"
        kind       = "NodeConfig"
        spec = {
          cluster = {
            name                 = local.cluster.name
            apiServerEndpoint    = local.cluster.endpoint
            certificateAuthority = local.cluster.certificate
            cidr                 = local.cluster.cidr
          }
          kubelet = {
            flags = ["--node-labels=${join(",", [for key, value in local.labels : "${key}=${value}"])}"]
          }
        }
      }
    }]
  })

  # Bottlerocket has no cloud-init: its userdata is one TOML file.
  bottlerocket = provider::inlay::config({
    cloud       = "aws"
    config_type = "toml"
    content     = file("${path.module}/bottlerocket.toml")
    vars        = { cluster = local.cluster }
    config_overrides = {
      settings = { kubernetes = { node-labels = local.labels } }
    }
  })
}

# For user_data of an aws_launch_template, take base64 in place of rendered.
output "nodeadm" {
  value = local.nodeadm.rendered
}

output "bottlerocket" {
  value = local.bottlerocket.rendered
}
