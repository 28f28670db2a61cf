pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

farvox_module(tools PUBLIC farvox_terrain PRIVATE farvox_jobs PkgConfig::STB)
