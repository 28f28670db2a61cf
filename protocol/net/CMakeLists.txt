pkg_check_modules(ENET REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)

farvox_module(net PUBLIC farvox_base PRIVATE farvox_schema PkgConfig::ENET PkgConfig::SODIUM)
target_compile_definitions(farvox_net PRIVATE FARVOX_SANITIZED=${FARVOX_SANITIZED})
