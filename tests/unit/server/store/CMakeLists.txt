farvox_test(store farvox_store)
