# See docs/deploying.md. The Secret is not here: secret.example.yaml shows its form.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [settings.yaml, migrate.yaml, login.yaml, game.yaml, ingress.yaml]
images:
  - name: ridgeline
    newName: ridgeline # where you pushed the image
    newTag: dev
replacements:
  - source: {kind: ConfigMap, name: ridgeline, fieldPath: data.PUBLIC_HOST}
    targets:
      - select: {kind: Ingress, name: ridgeline}
        fieldPaths: [spec.rules.0.host, spec.tls.0.hosts.0]
