# Only Clang has libFuzzer. Other builds still compile the file, so that it is checked.
if(FARVOX_FUZZ)
    farvox_program(farvox-fuzz farvox_fuzz_targets)
    target_link_options(farvox-fuzz PRIVATE -fsanitize=fuzzer)
else()
    add_library(farvox_fuzz_driver OBJECT main.cpp)
    target_link_libraries(farvox_fuzz_driver PRIVATE farvox_fuzz_targets)
endif()
