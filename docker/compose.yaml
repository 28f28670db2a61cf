# One world. From the repository's root:
#   docker compose --file docker/compose.yaml up --detach --build
#   docker compose --file docker/compose.yaml exec server farvox-server ctl players
# Debian 12's Compose is called docker-compose.
services:
  server:
    image: farvox
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "27450:27450/udp"
    volumes:
      - world:/data
      - ./mods:/data/mods:ro # a folder for each mod, which user 10001 must be able to read
    # Every setting of `farvox-server --help` can go here. These beat server.toml in the volume.
    environment:
      FARVOX_NAME: Farvox
      FARVOX_MAX_PLAYERS: "20"
    restart: unless-stopped
    stop_grace_period: 40s # used only while the disk is failing
    read_only: true
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    logging:
      driver: local # which rotates

volumes:
  world:
    name: farvox # as in the Dockerfile's own example, whatever the project is called
