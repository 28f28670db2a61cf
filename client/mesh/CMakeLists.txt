find_package(hwy CONFIG REQUIRED)

farvox_module(mesh PUBLIC farvox_voxel PRIVATE hwy::hwy)

# The loops over rows are written to be vectorised. Wide vectors are passed only between inlined functions.
target_compile_options(farvox_mesh PRIVATE $<$<CONFIG:Release>:-O3> PUBLIC -Wno-psabi)
target_link_options(farvox_mesh INTERFACE -Wno-psabi)
