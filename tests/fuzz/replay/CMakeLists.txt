farvox_test(fuzz_inputs farvox_fuzz_targets)
target_compile_definitions(test_fuzz_inputs PRIVATE FARVOX_FUZZ_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/../inputs")
