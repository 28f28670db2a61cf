farvox_add_folders(core)

if(FARVOX_BOTS)
    farvox_add_folders(bot python)
endif()

if(FARVOX_GAME)
    farvox_add_folders(mesh scene render audio ui app)
endif()
