find_package(glm CONFIG REQUIRED)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

farvox_module(fonts PUBLIC farvox_base glm::glm PRIVATE farvox_system_fonts PkgConfig::STB)
