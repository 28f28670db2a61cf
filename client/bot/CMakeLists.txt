find_package(CLI11 CONFIG REQUIRED)

farvox_module(bot PUBLIC farvox_base PRIVATE farvox_core)
farvox_program(farvox-bot farvox_bot CLI11::CLI11)
