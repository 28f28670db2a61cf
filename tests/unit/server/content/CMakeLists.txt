pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

farvox_test(content farvox_content PkgConfig::STB)
