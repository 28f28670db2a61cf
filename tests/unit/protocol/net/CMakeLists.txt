pkg_check_modules(ENET REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)

farvox_test(net farvox_net farvox_test_support farvox_allocation_count PkgConfig::ENET PkgConfig::SODIUM)
target_compile_definitions(test_net PRIVATE FARVOX_SANITIZED=${FARVOX_SANITIZED})
