find_package(SDL2 CONFIG REQUIRED)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)

farvox_module(input PUBLIC farvox_base SDL2::SDL2 PRIVATE PkgConfig::IMGUI)
