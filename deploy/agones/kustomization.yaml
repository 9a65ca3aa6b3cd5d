# kubectl apply -k deploy/agones, once the secret slipwake-fleet exists. See docs/fleet.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - hub.yaml
  - fleet.yaml
  - autoscaler.yaml
images:
  # Where you pushed the image that deploy/container/Containerfile builds.
  - name: slipwake-server
    newName: registry.example.org/slipwake-server
    newTag: "1"
