farvox_module(weather PUBLIC farvox_sim)
