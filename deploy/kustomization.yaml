# See docs/deploying.md. The Secret is not here: secret.example.yaml shows its form.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [migrate.yaml, nats.yaml, login.yaml, game.yaml, ingress.yaml]
# A pod reads its settings only as it starts. A generated ConfigMap is named after its content, so
# a change to it changes the pods too, and they are replaced.
configMapGenerator:
  - name: ridgeline
    envs: [settings.env]
  - name: nats
    files: [nats.conf]
images:
  - name: ridgeline
    newName: ridgeline # where you pushed the image
    newTag: dev # give each push a new one, or nothing restarts
replacements:
  - source: {kind: ConfigMap, name: ridgeline, fieldPath: data.PUBLIC_HOST}
    targets:
      - select: {kind: Ingress, name: ridgeline}
        fieldPaths: [spec.rules.0.host, spec.tls.0.hosts.0]
  - source: {kind: ConfigMap, name: ridgeline, fieldPath: data.INGRESS_CLASS}
    targets:
      - select: {kind: Ingress, name: ridgeline}
        fieldPaths: [spec.ingressClassName]
