pkg_check_modules(LUA REQUIRED IMPORTED_TARGET lua5.4-c++)

farvox_test(scripting farvox_scripting PkgConfig::LUA)
