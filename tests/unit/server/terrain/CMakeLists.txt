find_package(hwy CONFIG REQUIRED)

farvox_test(terrain farvox_terrain farvox_navigation hwy::hwy)
target_compile_definitions(test_terrain PRIVATE HWY_COMPILE_ALL_ATTAINABLE
                           FARVOX_FIXTURES="${PROJECT_SOURCE_DIR}/tests/fixtures")

# These tests look at millions of cells themselves.
target_compile_options(test_terrain PRIVATE -O1)
