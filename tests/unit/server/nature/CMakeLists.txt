farvox_test(nature farvox_nature)
