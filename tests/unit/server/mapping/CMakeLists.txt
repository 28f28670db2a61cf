farvox_test(mapping farvox_mapping)
