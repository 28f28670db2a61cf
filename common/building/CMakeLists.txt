farvox_module(building PUBLIC farvox_sim)
