farvox_module(lockstep PUBLIC farvox_game farvox_core)
