find_package(hwy CONFIG REQUIRED)

farvox_test(picture farvox_lockstep farvox_picture farvox_test_support hwy::hwy)
