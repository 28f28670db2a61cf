find_package(SDL2 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)

farvox_module(game_app PUBLIC farvox_ui SDL2::SDL2 PRIVATE CLI11::CLI11)
farvox_program(farvox farvox_game_app)
set_target_properties(farvox PROPERTIES WIN32_EXECUTABLE ON) # it opens no console

# Local worlds run the real server.
add_dependencies(farvox farvox-server)
