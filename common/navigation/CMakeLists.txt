farvox_module(navigation PUBLIC farvox_sim)
