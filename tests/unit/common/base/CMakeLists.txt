farvox_test(base farvox_base)
