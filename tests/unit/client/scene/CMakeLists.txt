farvox_test(scene farvox_scene farvox_terrain)

# The tests cast rays at every quad.
target_compile_options(test_scene PRIVATE -O1)
