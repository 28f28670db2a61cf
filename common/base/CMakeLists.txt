find_package(spdlog CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(zstd CONFIG REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

farvox_module(base PUBLIC farvox_platform fmt::fmt PRIVATE spdlog::spdlog zstd::libzstd_shared PkgConfig::XXHASH)
target_compile_definitions(farvox_base PRIVATE FARVOX_VERSION="${PROJECT_VERSION}")
