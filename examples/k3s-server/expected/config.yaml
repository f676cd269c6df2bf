# The first server starts the cluster.
cluster-init: true
token: "replace: me # please"
tls-san:
  - k3s.example.com
  - 192.0.2.10
disable:
  - servicelb # the cloud's load balancer serves instead
  - traefik
