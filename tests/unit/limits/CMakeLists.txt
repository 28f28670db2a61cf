# They cap a child process's memory and time as only POSIX can.
if(WIN32)
    return()
endif()

pkg_check_modules(ENET REQUIRED IMPORTED_TARGET libenet)

farvox_test(limits farvox_fuzz_rig farvox_core farvox_formats PkgConfig::ENET)
target_compile_definitions(test_limits PRIVATE FARVOX_SANITIZED=${FARVOX_SANITIZED})
