apiVersion: apps/v1
kind: Deployment
metadata:
  name: ridgeline-login
spec:
  replicas: 2
  strategy: {rollingUpdate: {maxUnavailable: 0, maxSurge: 1}}
  selector: {matchLabels: {app.kubernetes.io/name: ridgeline-login}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: ridgeline-login}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9100"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, runAsUser: 10001, seccompProfile: {type: RuntimeDefault}}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app.kubernetes.io/name: ridgeline-login}}
      containers:
        - name: login
          image: ridgeline
          args: [login, --listen, "0.0.0.0:7770", --metrics-listen, "0.0.0.0:9100"]
          envFrom: [{configMapRef: {name: ridgeline}}]
          env:
            - {name: DATABASE_URL, valueFrom: {secretKeyRef: {name: ridgeline, key: database-url}}}
            - {name: BUS_TOKEN, valueFrom: {secretKeyRef: {name: ridgeline, key: bus-token}}}
            - {name: RIDGELINE_BUS, value: "nats://$(BUS_TOKEN)@ridgeline-nats:4222"}
          ports: [{name: http, containerPort: 7770}, {name: metrics, containerPort: 9100}]
          startupProbe: {httpGet: {path: /healthz, port: http}, periodSeconds: 2, failureThreshold: 150}
          livenessProbe: {httpGet: {path: /healthz, port: http}, timeoutSeconds: 5}
          readinessProbe: {httpGet: {path: /readyz, port: http}, periodSeconds: 3, timeoutSeconds: 2}
          lifecycle: {preStop: {exec: {command: [sleep, "3"]}}} # until the Service has stopped sending to it
          # Players' traffic passes through these pods; docs/deploying.md says what that takes.
          resources: {requests: {cpu: 500m, memory: 256Mi}, limits: {memory: 1Gi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
---
apiVersion: v1
kind: Service
metadata:
  name: ridgeline-login
spec:
  selector: {app.kubernetes.io/name: ridgeline-login}
  ports: [{name: http, port: 7770, targetPort: http}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ridgeline-login
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app.kubernetes.io/name: ridgeline-login}}
