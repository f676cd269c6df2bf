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
    - --profiling=true  # for the load test
    - --enable-bootstrap-token-auth=true
    - --secure-port=6443
  hostNetwork: true
