farvox_test(sim farvox_sim)
