farvox_module(test_support PUBLIC farvox_net)
target_compile_definitions(farvox_test_support PUBLIC FARVOX_FARM_MOD="${CMAKE_CURRENT_SOURCE_DIR}/farm")

if(WIN32)
    find_package(SQLite3 REQUIRED)
    target_link_libraries(farvox_test_support PRIVATE SQLite::SQLite3)
endif()
