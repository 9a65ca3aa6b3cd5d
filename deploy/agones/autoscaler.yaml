# Keeps two servers Ready beyond those in use. allocation.yaml takes one only when those in use
# have no room, whether it is rooms or players that they have run out of.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: slipwake
spec:
  fleetName: slipwake
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 20
