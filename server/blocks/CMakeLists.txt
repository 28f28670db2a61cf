find_package(tomlplusplus CONFIG REQUIRED)

farvox_module(blocks PUBLIC farvox_sim PRIVATE tomlplusplus::tomlplusplus)
