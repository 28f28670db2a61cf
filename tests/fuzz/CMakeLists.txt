farvox_add_folders(targets driver)

if(FARVOX_TESTS)
    farvox_add_folders(replay)
endif()
