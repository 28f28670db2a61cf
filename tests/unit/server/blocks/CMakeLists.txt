pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

farvox_test(blocks farvox_blocks PkgConfig::STB)
