# The form of the Secret that the other files need. docs/deploying.md has a command that makes it.
apiVersion: v1
kind: Secret
metadata:
  name: ridgeline
stringData:
  database-url: "" # postgres://user:password@host:5432/name
  server-key: "" # 32 or more random characters
  bus-token: "" # 32 or more random letters and digits
