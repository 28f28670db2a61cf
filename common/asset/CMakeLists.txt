pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)

farvox_module(asset PUBLIC farvox_base PRIVATE PkgConfig::SODIUM)
