find_package(prometheus-cpp CONFIG REQUIRED)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)

farvox_module(web PUBLIC farvox_net PRIVATE farvox_formats prometheus-cpp::core PkgConfig::HTTPLIB)
