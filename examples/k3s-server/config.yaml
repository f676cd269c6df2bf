# The first server starts the cluster.
cluster-init: true
token: {{ token }}
tls-san: {{ names }}
disable:
  - servicelb # the cloud's load balancer serves instead
