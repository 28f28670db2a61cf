# The game's own settings are among what is fuzzed.
if(FARVOX_GAME)
    farvox_add_folders(targets driver)
    if(FARVOX_TESTS)
        farvox_add_folders(replay)
    endif()
endif()
