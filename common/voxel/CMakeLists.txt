find_package(glm CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)

farvox_module(voxel PUBLIC farvox_base glm::glm PRIVATE hwy::hwy)

# The loops over rows pay only when they are unrolled and vectorised.
target_compile_options(farvox_voxel PRIVATE $<$<CONFIG:Release>:-O3> $<$<CONFIG:Checked>:-O1>)
