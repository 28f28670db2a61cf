find_package(hwy CONFIG REQUIRED)

farvox_test(voxel farvox_voxel hwy::hwy rapidcheck rapidcheck_gtest)
