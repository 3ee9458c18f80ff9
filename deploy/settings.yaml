apiVersion: v1
kind: ConfigMap
metadata:
  name: ridgeline
data:
  PUBLIC_HOST: play.example.com
  # Narrow this to the addresses of your ingress controller.
  RIDGELINE_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  RIDGELINE_CAPACITY: "1000"
  RIDGELINE_LOG_FORMAT: json
