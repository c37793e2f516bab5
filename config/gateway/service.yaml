apiVersion: v1
kind: Service
metadata:
  name: ramify-gateway
  namespace: ramify-system
spec:
  selector:
    app.kubernetes.io/name: ramify-operator
  ports:
    - name: gateway
      port: 8080
