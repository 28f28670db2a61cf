find_package(tomlplusplus CONFIG REQUIRED)

farvox_module(toml PUBLIC farvox_base tomlplusplus::tomlplusplus)
