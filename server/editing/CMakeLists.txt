farvox_module(editing PUBLIC farvox_world)
