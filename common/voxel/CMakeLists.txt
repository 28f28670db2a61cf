find_package(glm CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)

farvox_module(voxel PUBLIC farvox_base glm::glm PRIVATE hwy::hwy)
