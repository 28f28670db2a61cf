farvox_test(admin farvox_admin)
