farvox_test(world farvox_world)
