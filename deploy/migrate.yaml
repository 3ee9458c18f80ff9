apiVersion: batch/v1
kind: Job
metadata:
  name: ridgeline-migrate
spec:
  ttlSecondsAfterFinished: 60 # a Job cannot be changed, so it makes way for the next release's
  template:
    spec:
      restartPolicy: OnFailure
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, runAsUser: 10001, seccompProfile: {type: RuntimeDefault}}
      initContainers:
        - name: migrate
          image: ridgeline
          args: [migrate]
          env:
            - {name: DATABASE_URL, valueFrom: {secretKeyRef: {name: ridgeline, key: database-url}}}
          resources: {requests: {cpu: 100m, memory: 32Mi}, limits: {memory: 128Mi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
      containers:
        - name: add-key
          image: ridgeline
          args: [key, add, kubernetes]
          env:
            - {name: DATABASE_URL, valueFrom: {secretKeyRef: {name: ridgeline, key: database-url}}}
            - {name: RIDGELINE_KEY, valueFrom: {secretKeyRef: {name: ridgeline, key: server-key}}}
          resources: {requests: {cpu: 100m, memory: 32Mi}, limits: {memory: 128Mi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
