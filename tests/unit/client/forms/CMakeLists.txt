if(FARVOX_GAME)
    farvox_test(form_screen farvox_ui)
endif()
