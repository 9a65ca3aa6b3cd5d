# The hub: the one place where the fleet's results are kept.
apiVersion: v1
kind: Service
metadata:
  name: slipwake-hub
spec:
  selector:
    app.kubernetes.io/name: slipwake
    app.kubernetes.io/component: hub
  ports:
    - name: http
      port: 7461
      targetPort: http
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: slipwake-hub
spec:
  serviceName: slipwake-hub
  replicas: 1 # a second would have a database of its own
  selector:
    matchLabels:
      app.kubernetes.io/name: slipwake
      app.kubernetes.io/component: hub
  template:
    metadata:
      labels:
        app.kubernetes.io/name: slipwake
        app.kubernetes.io/component: hub
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "7461"
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 7460
        runAsGroup: 7460
        fsGroup: 7460
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: hub
          image: slipwake-server
          # Its game port stays on loopback: nobody plays here.
          args:
            - --data=/var/lib/slipwake/server
            - --bind=127.0.0.1
            - --http=0.0.0.0:7461
            - --set=name=Hub
            - --set=trusted_keys=$(FLEET_PUBLIC_KEY)
            - --set=log_format=json
          env:
            - name: FLEET_PUBLIC_KEY
              valueFrom:
                secretKeyRef:
                  name: slipwake-fleet
                  key: public
          ports:
            - name: http
              containerPort: 7461
          # An upgrade may have to convert the database before the port opens.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          resources:
            requests:
              cpu: "1"
              memory: 512Mi
            limits:
              memory: 2Gi
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: data
              mountPath: /var/lib/slipwake
  volumeClaimTemplates:
    # SQLite needs a block device: choose no storage class that is a network file system.
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 10Gi
