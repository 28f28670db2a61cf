pkg_check_modules(LUA REQUIRED IMPORTED_TARGET lua5.4-c++)

farvox_module(scripting PUBLIC farvox_admin PRIVATE PkgConfig::LUA)
farvox_list_folder(scripting api)
