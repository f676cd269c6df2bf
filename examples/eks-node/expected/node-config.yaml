apiVersion: node.eks.aws/v1alpha1
kind: NodeConfig
spec:
  cluster:
    apiServerEndpoint: https://shop.example.com
    certificateAuthority: cmVwbGFjZSBtZQ==
    cidr: 10.100.0.0/16
    name: shop
  kubelet:
    flags:
      - --node-labels=example.com/pool=batch
