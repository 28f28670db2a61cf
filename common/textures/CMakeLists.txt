pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

farvox_module(textures PUBLIC farvox_asset PRIVATE PkgConfig::STB)
