# One host name and certificate serve everything. Each game server has a path of its own, which
# leads to a Service of its one pod.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: ridgeline
spec:
  ingressClassName: set-in-settings
  tls: [{hosts: [set-in-settings.example], secretName: ridgeline-tls}]
  rules:
    - host: set-in-settings.example
      http:
        paths:
          - {path: /game/ridgeline-game-0, pathType: Exact, backend: {service: {name: ridgeline-game-0, port: {name: game}}}}
          - {path: /game/ridgeline-game-1, pathType: Exact, backend: {service: {name: ridgeline-game-1, port: {name: game}}}}
          - {path: /, pathType: Prefix, backend: {service: {name: ridgeline-login, port: {name: http}}}}
---
apiVersion: v1
kind: Service
metadata:
  name: ridgeline-game-0
spec:
  publishNotReadyAddresses: true # the server list, not the Service, decides who may join
  selector: {statefulset.kubernetes.io/pod-name: ridgeline-game-0}
  ports: [{name: game, port: 7771, targetPort: game}]
---
apiVersion: v1
kind: Service
metadata:
  name: ridgeline-game-1
spec:
  publishNotReadyAddresses: true
  selector: {statefulset.kubernetes.io/pod-name: ridgeline-game-1}
  ports: [{name: game, port: 7771, targetPort: game}]
