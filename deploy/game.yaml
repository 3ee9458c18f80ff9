apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: ridgeline-game
spec:
  replicas: 2
  serviceName: ridgeline-game
  podManagementPolicy: Parallel
  selector: {matchLabels: {app.kubernetes.io/name: ridgeline-game}}
  template:
    metadata:
      labels: {app.kubernetes.io/name: ridgeline-game}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9100"}
    spec:
      terminationGracePeriodSeconds: 45 # a server of a realm can take 35 s to hand everything on and save
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, runAsUser: 10001, seccompProfile: {type: RuntimeDefault}}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector: {matchLabels: {app.kubernetes.io/name: ridgeline-game}}
      containers:
        - name: game
          image: ridgeline
          args: [game, --listen, "0.0.0.0:7771", --metrics-listen, "0.0.0.0:9100", --via-login]
          envFrom: [{configMapRef: {name: ridgeline}}]
          env:
            - {name: RIDGELINE_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
            - {name: RIDGELINE_LOGIN, value: "http://ridgeline-login:7770"}
            - {name: RIDGELINE_KEY, valueFrom: {secretKeyRef: {name: ridgeline, key: server-key}}}
          ports: [{name: game, containerPort: 7771}, {name: metrics, containerPort: 9100}]
          startupProbe: {httpGet: {path: /healthz, port: game}, periodSeconds: 1, failureThreshold: 120}
          livenessProbe: {httpGet: {path: /healthz, port: game}, timeoutSeconds: 5}
          # The delay lets players settle before the next server restarts. Older clusters would
          # ignore minReadySeconds here, since the pods are managed in parallel.
          readinessProbe: {httpGet: {path: /readyz, port: game}, initialDelaySeconds: 15, periodSeconds: 2, timeoutSeconds: 2}
          # There is no limit on CPU, since throttling would stall ticks.
          resources: {requests: {cpu: "2", memory: 256Mi}, limits: {memory: 1Gi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
---
apiVersion: v1
kind: Service
metadata:
  name: ridgeline-game
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: ridgeline-game}
  ports: [{name: metrics, port: 9100, targetPort: metrics}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ridgeline-game
spec:
  maxUnavailable: 1
  selector: {matchLabels: {app.kubernetes.io/name: ridgeline-game}}
