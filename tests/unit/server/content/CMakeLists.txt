pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

farvox_test(content farvox_content farvox_navigation PkgConfig::STB)
target_compile_definitions(test_content PRIVATE FARVOX_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")
