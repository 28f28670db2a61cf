if(FARVOX_GAME)
    farvox_test(game_app farvox_game_app farvox_test_support farvox_content farvox_allocation_count)

    # The game looks for the server beside its own program.
    set_target_properties(test_game_app PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    add_dependencies(test_game_app farvox-server)
endif()
