pkg_check_modules(MINIUPNPC REQUIRED IMPORTED_TARGET miniupnpc)

farvox_module(inviting PUBLIC farvox_admin PRIVATE PkgConfig::MINIUPNPC)
