find_package(glm CONFIG REQUIRED)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)

farvox_module(asset PUBLIC farvox_base glm::glm PRIVATE PkgConfig::SODIUM)
