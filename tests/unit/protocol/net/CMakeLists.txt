pkg_check_modules(ENET REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)

farvox_test(net farvox_net farvox_test_support PkgConfig::ENET PkgConfig::SODIUM)
