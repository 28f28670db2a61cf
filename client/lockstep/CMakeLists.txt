farvox_module(lockstep PUBLIC farvox_admin farvox_bot farvox_core)
