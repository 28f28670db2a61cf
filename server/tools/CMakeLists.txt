pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
find_package(ZLIB REQUIRED)

farvox_module(tools PUBLIC farvox_editing farvox_world farvox_upkeep PRIVATE farvox_map PkgConfig::STB ZLIB::ZLIB)
