pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(LZ4 REQUIRED IMPORTED_TARGET liblz4)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

farvox_module(importing
    PUBLIC farvox_world farvox_mapping
    PRIVATE PkgConfig::LIBZIP PkgConfig::LZ4 PkgConfig::XXHASH PkgConfig::ZSTD)
