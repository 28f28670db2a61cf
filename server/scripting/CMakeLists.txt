pkg_check_modules(LUA REQUIRED IMPORTED_TARGET lua5.4-c++)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)

farvox_module(scripting PUBLIC farvox_admin farvox_server_settings PRIVATE farvox_weather PkgConfig::LUA PkgConfig::SODIUM)
farvox_list_folder(scripting api)
