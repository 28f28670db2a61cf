farvox_add_folders(assets core)

if(FARVOX_BOTS OR FARVOX_TESTS OR FARVOX_BENCH OR FARVOX_FUZZ)
    farvox_add_folders(picture bot)
endif()

# They link the server, so of what is installed only the Python package uses them.
if(FARVOX_BOTS OR FARVOX_TESTS OR FARVOX_BENCH OR FARVOX_FUZZ)
    farvox_add_folders(lockstep simulation)
endif()

# Python cannot load a module that needs a sanitizer's runtime.
if(FARVOX_BOTS AND NOT FARVOX_SANITIZE)
    farvox_add_folders(python)
endif()

if(FARVOX_GAME OR FARVOX_BOTS OR FARVOX_TESTS OR FARVOX_BENCH OR FARVOX_FUZZ)
    farvox_add_folders(mesh appearance)
endif()

# These draw nothing, so they are tested and fuzzed without the game too.
if(FARVOX_GAME OR FARVOX_TESTS OR FARVOX_FUZZ)
    farvox_add_folders(scene wayfinding)
endif()

if(FARVOX_GAME)
    farvox_add_folders(fonts render audio input settings play lobby ui app)
endif()
