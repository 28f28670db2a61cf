# A lobby and two worlds, joined by gates. docs/admins/gates.md explains it. From the repository's root:
#   export PUBLIC_HOST=play.example.org WORLD_PASSWORD=$(openssl rand -hex 16)
#   docker compose --file docker/network/compose.yaml up --detach --build
# For another world, copy one, give it a volume and a port, and add both to `gates`.
x-confined: &confined
  image: farvox
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: {driver: local} # which rotates

x-server: &server
  <<: *confined
  restart: unless-stopped
  stop_grace_period: 40s # used only while the disk is failing

# No player needs this password, since the lobby vouches for them. It makes the lobby the only way in.
x-world: &world
  FARVOX_PASSWORD: ${WORLD_PASSWORD:?set WORLD_PASSWORD to a long random text}

services:
  lobby:
    <<: *server
    build: {context: ../.., dockerfile: docker/Dockerfile}
    ports: ["27450:27450/udp"]
    volumes: ["lobby:/data"]
    environment:
      FARVOX_NAME: Lobby
      FARVOX_TERRAIN: flat
      FARVOX_DIFFICULTY: peaceful
      FARVOX_DEFAULT_ROLE: visitor
      FARVOX_MOTD: Welcome! /gate lists the worlds.

  survival:
    <<: *server
    depends_on: [lobby] # which builds the image
    ports: ["27451:27450/udp"]
    volumes: ["survival:/data"]
    environment:
      <<: *world
      FARVOX_NAME: Survival
      FARVOX_MODE: survival

  creative:
    <<: *server
    depends_on: [lobby]
    ports: ["27452:27450/udp", "8450:8450"]
    volumes: ["creative:/data"]
    environment:
      <<: *world
      FARVOX_NAME: Creative
      FARVOX_WEB: 0.0.0.0:8450

  # Runs once at each `up`, and reaches the servers through the control sockets in their volumes.
  gates:
    <<: *confined
    depends_on: [lobby, survival, creative]
    network_mode: none
    healthcheck: {disable: true}
    volumes:
      - ./open-gates:/open-gates:ro
      - lobby:/worlds/lobby:ro
      - survival:/worlds/survival:ro
      - creative:/worlds/creative:ro
    entrypoint: [sh, /open-gates, --folders, /worlds]
    command:
      - lobby=${PUBLIC_HOST:?set PUBLIC_HOST to the name or address at which players reach this machine}:27450
      - survival=${PUBLIC_HOST}:27451
      - creative=${PUBLIC_HOST}:27452

volumes:
  lobby:
  survival:
  creative:
