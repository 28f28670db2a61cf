farvox_module(nature PUBLIC farvox_world)
