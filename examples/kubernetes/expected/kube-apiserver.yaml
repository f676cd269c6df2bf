apiVersion: v1
kind: Pod
metadata:
  name: kube-apiserver
  namespace: kube-system
spec:
  containers:
  - name: kube-apiserver
    image: images.example.com/kube-apiserver:v1.33.0
    command:
    - kube-apiserver
    - --authorization-mode=Node,RBAC
    - --profiling=false  # for the load test
    - --secure-port=6443
    - --audit-log-maxage=30
  hostNetwork: true
