if(FARVOX_GAME)
    farvox_test(play farvox_play farvox_content)
endif()
