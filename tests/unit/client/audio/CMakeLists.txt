if(FARVOX_GAME)
    farvox_test(audio farvox_audio farvox_test_support)
endif()
