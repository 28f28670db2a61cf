# The dedicated server. From the repository's root:
#   docker build --file docker/Dockerfile --tag farvox .
#   docker run --detach --name farvox --publish 27450:27450/udp --volume farvox:/data farvox
# For mods, add --volume "$PWD/mods:/data/mods:ro".
ARG BASE_IMAGE=docker.io/library/debian:12-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /farvox
COPY cmake/packages/server.txt cmake/packages/
RUN apt-get update \
    && grep -v '^#' cmake/packages/server.txt | xargs apt-get install --yes --no-install-recommends
COPY . .
RUN cmake --preset server \
    && cmake --build build-server --target farvox-server farvox_installed --parallel "$(nproc)" \
    && strip build-server/bin/farvox-server

FROM ${BASE_IMAGE}
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        libcpp-httplib0.11 libenet7 libfmt9 libhwy1 liblua5.4-0 libprometheus-cpp-core1.0 libsodium23 libspdlog1.10 \
        libsqlite3-0 libstb0 libtbb12 libtinygltf2d libtomlplusplus3 libutf8proc2 libvorbisfile3 libxxhash0 libzstd1 \
        libjs-leaflet liblz4-1 libminiupnpc17 libzip4 zlib1g \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /data farvox \
    && install --directory --owner farvox --group farvox --mode 0777 /data \
    && mkdir /usr/local/share/farvox \
    && ln --symbolic /usr/share/javascript/leaflet /usr/local/share/farvox/leaflet
COPY --from=build /farvox/build-server/bin/farvox-server /usr/local/bin/
COPY --from=build /farvox/assets /usr/local/share/farvox/assets
COPY --from=build /farvox/build-server/share/farvox/installed /usr/local/share/farvox/installed
COPY --from=build /farvox/mods /usr/local/share/farvox/mods
COPY --from=build /farvox/server/livemap/page /usr/local/share/farvox/web

# A new volume copies /data's mode, so any user id can write to it; what the server puts there is for that id alone.
# Nothing is written anywhere else, so the root may be read-only.
# With FARVOX_DATA, `docker exec farvox farvox-server ctl players` needs no flags.
ENV FARVOX_DATA=/data SQLITE_TMPDIR=/data TMPDIR=/data
WORKDIR /data
USER 10001:10001
VOLUME /data
EXPOSE 27450/udp
# A start may first back up and migrate a large world.
HEALTHCHECK --start-period=5m --interval=15s --timeout=5s CMD ["farvox-server", "status"]
ENTRYPOINT ["farvox-server"]
