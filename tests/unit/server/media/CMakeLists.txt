pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

farvox_test(media farvox_content farvox_media farvox_test_support PkgConfig::STB)
