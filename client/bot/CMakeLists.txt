find_package(CLI11 CONFIG REQUIRED)

farvox_module(bot PUBLIC farvox_base PRIVATE farvox_core farvox_navigation farvox_picture)
target_include_directories(farvox_bot PUBLIC include)
farvox_program(farvox-bot farvox_bot CLI11::CLI11)

# Never goes up: include/farvox only gains functions and records, so a bot that was built before goes on working.
set(binary_version 1)

# What is installed: one shared library with the game's own modules inside, which exports include/farvox alone.
add_library(farvox_bot_shared SHARED $<TARGET_OBJECTS:farvox_bot>)
add_library(Farvox::bot ALIAS farvox_bot_shared)
target_link_libraries(farvox_bot_shared PRIVATE farvox_core farvox_navigation farvox_picture)
target_compile_features(farvox_bot_shared INTERFACE cxx_std_20)
target_include_directories(farvox_bot_shared INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
set_target_properties(farvox_bot_shared PROPERTIES
    EXPORT_NAME bot
    OUTPUT_NAME farvox-bot
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
    VERSION ${binary_version}.${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    SOVERSION ${binary_version})
