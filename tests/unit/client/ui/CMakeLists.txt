if(FARVOX_GAME)
    farvox_test(ui farvox_ui farvox_content)
endif()
