if(FARVOX_GAME)
    farvox_test(input farvox_ui)
endif()
