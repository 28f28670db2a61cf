farvox_module(entity PUBLIC farvox_sim)
