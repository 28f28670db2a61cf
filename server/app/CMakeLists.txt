find_package(CLI11 CONFIG REQUIRED)

farvox_module(server_app PUBLIC farvox_importing farvox_scripting farvox_server_settings PRIVATE farvox_mapping farvox_tools farvox_web farvox_toml)
farvox_program(farvox-server farvox_server_app farvox_exporting farvox_tools CLI11::CLI11)
