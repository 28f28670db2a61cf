find_package(tomlplusplus CONFIG REQUIRED)

farvox_module(blocks PUBLIC farvox_voxel PRIVATE tomlplusplus::tomlplusplus)
