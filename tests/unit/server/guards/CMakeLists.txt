farvox_test(guards farvox_game farvox_web farvox_core)
