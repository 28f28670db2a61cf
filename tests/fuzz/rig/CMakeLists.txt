pkg_check_modules(LUA REQUIRED IMPORTED_TARGET lua5.4-c++)

farvox_module(fuzz_rig PUBLIC farvox_server_app farvox_test_support PkgConfig::LUA PRIVATE farvox_media farvox_mesh farvox_toml)
target_compile_definitions(farvox_fuzz_rig PRIVATE FARVOX_SOURCE="${PROJECT_SOURCE_DIR}")
target_compile_options(farvox_fuzz_rig PRIVATE -O0)
