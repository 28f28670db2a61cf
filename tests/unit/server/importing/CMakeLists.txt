pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

farvox_test(importing farvox_importing PkgConfig::LIBZIP PkgConfig::XXHASH)
