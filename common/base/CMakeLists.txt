find_package(spdlog CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
find_package(nlohmann_json CONFIG REQUIRED)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

farvox_module(base
    PUBLIC farvox_platform fmt::fmt nlohmann_json::nlohmann_json
    PRIVATE spdlog::spdlog PkgConfig::ZSTD PkgConfig::XXHASH PkgConfig::UTF8PROC)
target_compile_definitions(farvox_base PRIVATE FARVOX_VERSION="${PROJECT_VERSION}")
