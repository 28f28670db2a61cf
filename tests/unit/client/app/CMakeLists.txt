if(FARVOX_GAME)
    farvox_test(game_app farvox_game_app farvox_blocks)
endif()
