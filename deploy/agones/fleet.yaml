# The game servers. The autoscaler owns their number, so none is given here.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: slipwake
spec:
  scheduling: Packed
  strategy:
    type: RollingUpdate
  # Marks the busy servers that an update or a scale-down is waiting for. allocation.yaml sends
  # them nobody new, so that they empty.
  allocationOverflow:
    labels:
      slipwake-retiring: "true"
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          protocol: UDP
          containerPort: 7460
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      # The server keeps all four numbers. The autoscaler sizes new pods by these capacities, so
      # keep them equal to max_rooms and max_clients below.
      counters:
        rooms:
          count: 0
          capacity: 32
        players:
          count: 0
          capacity: 128
      # A node's upgrade may evict a server, which then drains. The cluster's autoscaler may not.
      eviction:
        safe: OnUpgrade
      template:
        metadata:
          labels:
            app.kubernetes.io/name: slipwake
            app.kubernetes.io/component: game
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "7461"
        spec:
          # drain_limit_s for the games, and five minutes more for the hub.
          terminationGracePeriodSeconds: 1200
          securityContext:
            fsGroup: 7460
            seccompProfile:
              type: RuntimeDefault
          containers:
            - name: slipwake
              image: slipwake-server
              args:
                - --agones
                - --data=/var/lib/slipwake/server
                - --hub=http://slipwake-hub:7461
                - --http=0.0.0.0:7461
                - --set=key_file=/run/secrets/slipwake/fleet.key
                - --set=max_rooms=32
                - --set=max_clients=128
                - --set=drain_limit_s=900
                - --set=hub_retry_max_s=5
                - --set=accept_uploads=false
                - --set=replay_budget_mb=128
                - --set=log_format=json
              # A server ticks on one core. It has no CPU limit, since throttling makes ticks late.
              resources:
                requests:
                  cpu: "1"
                  memory: 512Mi
                limits:
                  memory: 1Gi
              securityContext:
                runAsNonRoot: true
                runAsUser: 7460
                runAsGroup: 7460
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: data
                  mountPath: /var/lib/slipwake
                - name: key
                  mountPath: /run/secrets/slipwake
                  readOnly: true
          volumes:
            - name: data
              emptyDir: {}
            - name: key
              secret:
                secretName: slipwake-fleet
                defaultMode: 0440
                items:
                  - key: fleet.key
                    path: fleet.key
