if(FARVOX_GAME)
    find_package(SDL2 CONFIG REQUIRED)
    pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
    farvox_test(render farvox_play farvox_terrain farvox_content farvox_test_support glad PkgConfig::IMGUI
        SDL2::SDL2)
endif()
