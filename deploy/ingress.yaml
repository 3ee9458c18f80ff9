# One host name and certificate serve everything. The login servers pass /game/POD on to that game server.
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
          - {path: /, pathType: Prefix, backend: {service: {name: ridgeline-login, port: {name: http}}}}
