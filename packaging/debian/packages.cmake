# One Debian package for each component, made by CPack. dpkg-shlibdeps finds the libraries that each depends on.

set(FARVOX_MAINTAINER "The Farvox authors <farvox@packages.invalid>" CACHE STRING "Who answers for the Debian packages")

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_COMPONENTS_ALL game server bots python)
set(CPACK_PACKAGE_CONTACT ${FARVOX_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/policy.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_PACKAGE_SECTION games)

# SDL loads OpenGL by name, so dpkg-shlibdeps does not see it.
set(CPACK_DEBIAN_GAME_PACKAGE_NAME farvox)
set(CPACK_DEBIAN_GAME_PACKAGE_DEPENDS
    "farvox-server (= ${PROJECT_VERSION}), fonts-inter, libegl1, libgl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_GAME_PACKAGE_RECOMMENDS fonts-noto-cjk)
set(CPACK_DEBIAN_GAME_DESCRIPTION "multiplayer voxel game with a view to the horizon
Farvox has creative and survival play, alone or with friends, whose builds
are seen from kilometres away. This package is the game, which needs
OpenGL 3.3.")

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME farvox-server)
set(CPACK_DEBIAN_SERVER_PACKAGE_DEPENDS libjs-leaflet)
set(CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA
    ${CMAKE_CURRENT_LIST_DIR}/postinst ${CMAKE_CURRENT_LIST_DIR}/prerm ${CMAKE_CURRENT_LIST_DIR}/postrm)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "server of the voxel game Farvox
It serves one world, with backups, history and rollback, and runs the game's
local worlds. Its systemd unit stays off until you enable it.")

set(CPACK_DEBIAN_BOTS_PACKAGE_NAME farvox-bot)
set(CPACK_DEBIAN_BOTS_PACKAGE_SECTION libdevel)
get_target_property(binary_version farvox_bot_shared SOVERSION)
file(CONFIGURE OUTPUT shlibs CONTENT "libfarvox-bot ${binary_version} farvox-bot (>= ${PROJECT_VERSION})\n")
set(CPACK_DEBIAN_BOTS_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_BINARY_DIR}/shlibs ${CMAKE_CURRENT_LIST_DIR}/triggers)
set(CPACK_DEBIAN_BOTS_DESCRIPTION "C++ library for bots that play the voxel game Farvox
A bot is the game's own client without the graphics. This package has the
library, its headers and its CMake package, and the load tester farvox-bot.")

math(EXPR next_python_minor "${python_minor} + 1")
set(CPACK_DEBIAN_PYTHON_PACKAGE_NAME python3-farvox)
set(CPACK_DEBIAN_PYTHON_PACKAGE_SECTION python)
set(CPACK_DEBIAN_PYTHON_PACKAGE_DEPENDS "python3 (>= 3.${python_minor}~), python3 (<< 3.${next_python_minor})")
set(CPACK_DEBIAN_PYTHON_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_LIST_DIR}/python/prerm)
set(CPACK_DEBIAN_PYTHON_DESCRIPTION "Python library for bots that play the voxel game Farvox
A bot is the game's own client without the graphics. It sees, builds, finds
its way and survives, from plain scripts or with asyncio.")

set(CPACK_FARVOX_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
include(CPack)
