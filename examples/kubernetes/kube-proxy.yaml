apiVersion: v1
kind: ServiceAccount
metadata:
  name: kube-proxy
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: kube-proxy
data:
  config.conf: |
    kind: KubeProxyConfiguration
    # Empty means iptables.
    mode: ""
    conntrack:
      maxPerCore: 32768
