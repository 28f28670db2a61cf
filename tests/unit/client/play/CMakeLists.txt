if(FARVOX_GAME)
    farvox_test(play farvox_play farvox_content farvox_lockstep farvox_test_support)
    target_sources(test_play PRIVATE ${PROJECT_SOURCE_DIR}/tests/sim/simulation.cpp)
endif()
