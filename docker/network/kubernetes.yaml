# A lobby and two worlds, one to a pod, joined by gates. docs/admins/gates.md explains it. Push the image to your registry,
# name it below, and run
#   kubectl create secret generic farvox-worlds --from-literal=password="$(openssl rand -hex 16)"
#   kubectl apply --filename docker/network/kubernetes.yaml
#   docker/network/open-gates --pods farvox lobby=HOST:27450 survival=HOST:27450 creative=HOST:27450
# with the hosts that `kubectl get services` shows. For another world, copy the three items of one.
apiVersion: v1
kind: List
items:
  # Gives each pod a name in the cluster, for Prometheus.
  - apiVersion: v1
    kind: Service
    metadata: {name: farvox-network}
    spec:
      clusterIP: None
      publishNotReadyAddresses: true
      selector: {app: farvox-network}
      ports:
        - {name: metrics, port: 9450, targetPort: metrics}

  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: farvox-network}
    data:
      FARVOX_LOG_FORMAT: json
      FARVOX_METRICS: 0.0.0.0:9450
      FARVOX_BACKUP_FOLDER: /backups
      FARVOX_BACKUP_EVERY: 6h
      FARVOX_BACKUP_KEEP: "28"

  # The lobby. The worlds take its anchors.
  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: farvox-lobby}
    data:
      FARVOX_NAME: Lobby
      FARVOX_TERRAIN: flat
      FARVOX_DIFFICULTY: peaceful
      FARVOX_DEFAULT_ROLE: visitor
      FARVOX_MOTD: Welcome! /gate lists the worlds.
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: farvox-lobby}
    spec:
      <<: &set
        serviceName: farvox-network
        replicas: 1 # a second would be another world, with another key
        volumeClaimTemplates:
          # This one needs a storage class with block devices: the server refuses NFS and its like.
          - metadata: {name: world}
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
          - metadata: {name: backups}
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
      selector:
        matchLabels: &lobby {app: farvox-network, world: lobby}
      template:
        metadata: {labels: *lobby}
        spec:
          <<: &pod
            enableServiceLinks: false # or Services would set variables whose names start with FARVOX_
            automountServiceAccountToken: false
            terminationGracePeriodSeconds: 40
            securityContext:
              runAsNonRoot: true
              runAsUser: 10001
              runAsGroup: 10001
              fsGroup: 10001
              fsGroupChangePolicy: OnRootMismatch
              seccompProfile: {type: RuntimeDefault}
          containers:
            - <<: &server
                name: server
                image: farvox
                imagePullPolicy: IfNotPresent
                ports:
                  - {name: game, containerPort: 27450, protocol: UDP}
                  - {name: metrics, containerPort: 9450}
                  - {name: web, containerPort: 8450}
                # /healthz also fails while saving does, and a restart then would lose the edits that wait for the disk.
                startupProbe:
                  {exec: {command: [farvox-server, status]}, periodSeconds: 2, timeoutSeconds: 5, failureThreshold: 150}
                livenessProbe:
                  {exec: {command: [farvox-server, status]}, periodSeconds: 15, timeoutSeconds: 5, failureThreshold: 4}
                readinessProbe:
                  {httpGet: {path: /healthz, port: metrics}, periodSeconds: 10, timeoutSeconds: 3}
                resources:
                  requests: {cpu: 500m, memory: 256Mi}
                  limits: {cpu: "2", memory: 1Gi}
                securityContext:
                  allowPrivilegeEscalation: false
                  readOnlyRootFilesystem: true
                  capabilities: {drop: [ALL]}
                volumeMounts:
                  - {name: world, mountPath: /data}
                  - {name: backups, mountPath: /backups}
              envFrom: [configMapRef: {name: farvox-network}, configMapRef: {name: farvox-lobby}]
  - apiVersion: v1
    kind: Service
    metadata: {name: farvox-lobby}
    spec:
      <<: &way-in
        type: LoadBalancer
        externalTrafficPolicy: Local # keeps the players' addresses, for bans and limits
        publishNotReadyAddresses: true # a world that cannot save can still be walked in
        ports:
          - {name: game, port: 27450, targetPort: game, protocol: UDP}
      selector: *lobby

  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: farvox-survival}
    data:
      FARVOX_NAME: Survival
      FARVOX_MODE: survival
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: farvox-survival}
    spec:
      <<: *set
      selector:
        matchLabels: &survival {app: farvox-network, world: survival}
      template:
        metadata: {labels: *survival}
        spec:
          <<: *pod
          containers:
            - <<: *server
              envFrom: [configMapRef: {name: farvox-network}, configMapRef: {name: farvox-survival}]
              # No player needs this password, since the lobby vouches for them. It makes the lobby the only way in.
              env: &behind-lobby
                - {name: FARVOX_PASSWORD, valueFrom: {secretKeyRef: {name: farvox-worlds, key: password}}}
  - apiVersion: v1
    kind: Service
    metadata: {name: farvox-survival}
    spec:
      <<: *way-in
      selector: *survival

  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: farvox-creative}
    data:
      FARVOX_NAME: Creative
      FARVOX_WEB: 0.0.0.0:8450
  - apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: farvox-creative}
    spec:
      <<: *set
      selector:
        matchLabels: &creative {app: farvox-network, world: creative}
      template:
        metadata: {labels: *creative}
        spec:
          <<: *pod
          containers:
            - <<: *server
              envFrom: [configMapRef: {name: farvox-network}, configMapRef: {name: farvox-creative}]
              env: *behind-lobby
  - apiVersion: v1
    kind: Service
    metadata: {name: farvox-creative}
    spec:
      <<: *way-in
      selector: *creative

  # The creative world's live map, for an Ingress.
  - apiVersion: v1
    kind: Service
    metadata: {name: farvox-creative-map}
    spec:
      selector: *creative
      ports:
        - {name: web, port: 80, targetPort: web}
