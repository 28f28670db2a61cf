find_package(SQLite3 REQUIRED)

farvox_test(simulation farvox_lockstep farvox_test_support SQLite::SQLite3)
target_compile_options(test_simulation PRIVATE -O1)
target_compile_definitions(test_simulation PRIVATE FARVOX_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")

add_test(NAME base_game COMMAND farvox-server mod test ${PROJECT_SOURCE_DIR}/assets)
