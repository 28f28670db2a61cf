farvox_test(navigation farvox_navigation)
target_compile_options(test_navigation PRIVATE -O1)
