# The bus, over which the game servers of a realm talk. It keeps nothing, so it needs no disk. Do not raise replicas:
# these are not clustered, and a StatefulSet never runs two at once. docs/deploying.md says how to use a cluster.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: ridgeline-nats
spec:
  replicas: 1
  serviceName: ridgeline-nats
  selector: {matchLabels: {app.kubernetes.io/name: ridgeline-nats}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: ridgeline-nats}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, runAsUser: 10001, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: config, configMap: {name: nats}}]
      containers:
        - name: nats
          image: nats:2.11-alpine
          command: [nats-server]
          args: [--config, /etc/ridgeline/nats.conf]
          volumeMounts: [{name: config, mountPath: /etc/ridgeline}]
          env:
            - {name: SECRET, valueFrom: {secretKeyRef: {name: ridgeline, key: bus-token}}}
            - {name: BUS_TOKEN, value: '"$(SECRET)"'}
          ports: [{name: nats, containerPort: 4222}, {name: health, containerPort: 8222}]
          livenessProbe: {httpGet: {path: /healthz, port: health}, timeoutSeconds: 5}
          readinessProbe: {httpGet: {path: /healthz, port: health}, periodSeconds: 1}
          resources: {requests: {cpu: 100m, memory: 64Mi}, limits: {memory: 512Mi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
---
apiVersion: v1
kind: Service
metadata:
  name: ridgeline-nats
spec:
  selector: {app.kubernetes.io/name: ridgeline-nats}
  ports: [{name: nats, port: 4222, targetPort: nats}]
