if(FARVOX_GAME)
    farvox_test(lobby farvox_lobby farvox_toml)
endif()
