find_package(CLI11 CONFIG REQUIRED)

farvox_module(server_app PUBLIC farvox_importing farvox_scripting farvox_server_settings
    PRIVATE farvox_exporting farvox_inviting farvox_mapping farvox_tools farvox_livemap farvox_toml CLI11::CLI11)
farvox_program(farvox-server farvox_server_app)
