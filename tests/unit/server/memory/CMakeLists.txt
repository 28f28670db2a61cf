# They read the books of glibc's heap.
if(WIN32)
    return()
endif()

pkg_check_modules(ENET REQUIRED IMPORTED_TARGET libenet)

farvox_test(memory farvox_store farvox_net PkgConfig::ENET)
