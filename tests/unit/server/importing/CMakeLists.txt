pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)

farvox_test(importing farvox_importing PkgConfig::LIBZIP)
