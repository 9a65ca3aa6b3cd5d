# Finds a server with room for a party of eight:
#   kubectl create -f allocation.yaml -o jsonpath='{.status.address}:{.status.ports[0].port}'
# It changes no counter, since the server keeps those itself.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    # One that is in use, so that the others can be scaled away,
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: slipwake
      matchExpressions:
        - key: slipwake-retiring
          operator: DoesNotExist
      counters:
        rooms:
          minAvailable: 1
        players:
          minAvailable: 8
    # or else an empty one.
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: slipwake
