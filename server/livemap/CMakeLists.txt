farvox_module(livemap PUBLIC farvox_game farvox_web PRIVATE farvox_map farvox_tools)

# Leaflet is the system's, and is reached through a link. Where there are no packages, its two files are copied.
set(FARVOX_LEAFLET /usr/share/javascript/leaflet CACHE PATH "The folder of leaflet.min.js and leaflet.css")
file(CREATE_LINK ${FARVOX_LEAFLET} ${PROJECT_BINARY_DIR}/share/farvox/leaflet SYMBOLIC)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/page ${PROJECT_BINARY_DIR}/share/farvox/web SYMBOLIC)
