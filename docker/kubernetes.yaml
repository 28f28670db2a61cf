# Many worlds: each pod serves one, from a volume of its own. Push the image to your registry, name it below, and run
#   kubectl apply --filename docker/kubernetes.yaml
# For another world, raise `replicas` and copy the last Service with the next number.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: farvox
spec:
  serviceName: farvox
  replicas: 1
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app: farvox
  template:
    metadata:
      labels:
        app: farvox
    spec:
      # Otherwise a Service named farvox would set FARVOX_PORT to a URL.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: server
          image: farvox
          imagePullPolicy: IfNotPresent
          env:
            - name: FARVOX_NAME
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - {name: FARVOX_LOG_FORMAT, value: json}
            - {name: FARVOX_METRICS, value: "0.0.0.0:9450"}
            - {name: FARVOX_BACKUP_FOLDER, value: /backups}
            - {name: FARVOX_BACKUP_EVERY, value: 6h}
            - {name: FARVOX_BACKUP_KEEP, value: "28"}
          ports:
            - {name: game, containerPort: 27450, protocol: UDP}
            - {name: metrics, containerPort: 9450, protocol: TCP}
          # The tick thread answers status queries, so they show that it is alive. /healthz also fails while saving
          # does, and a restart then would lose the edits that are waiting for the disk.
          startupProbe:
            exec:
              command: [farvox-server, status]
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 150
          livenessProbe:
            exec:
              command: [farvox-server, status]
            periodSeconds: 15
            timeoutSeconds: 5
            failureThreshold: 4
          readinessProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 10
            timeoutSeconds: 3
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {cpu: "2", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: world, mountPath: /data}
            - {name: backups, mountPath: /backups}
      # Each world's mods are in /data/mods on its own volume. To give all worlds the same, add a volume of them:
      #     - {name: mods, mountPath: /data/mods, readOnly: true}
      # volumes:
      #   - {name: mods, persistentVolumeClaim: {claimName: farvox-mods, readOnly: true}}
  volumeClaimTemplates:
    # This one needs a storage class with block devices: the server refuses NFS and its like. The backups may use any.
    - metadata:
        name: world
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
    - metadata:
        name: backups
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}
---
# Gives each pod a name in the cluster, for Prometheus.
apiVersion: v1
kind: Service
metadata:
  name: farvox
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app: farvox
  ports:
    - {name: metrics, port: 9450, targetPort: metrics}
---
# The players' way into world 0.
apiVersion: v1
kind: Service
metadata:
  name: farvox-0
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local # keeps the players' addresses, for bans and limits
  publishNotReadyAddresses: true # a world that cannot save can still be walked in
  selector:
    statefulset.kubernetes.io/pod-name: farvox-0
  ports:
    - {name: game, port: 27450, targetPort: game, protocol: UDP}
