find_package(hwy CONFIG REQUIRED)

farvox_test(mesh farvox_mesh farvox_allocation_count hwy::hwy)

# The plain versions that the fast code is held to visit every block.
target_compile_options(test_mesh PRIVATE -O1)
