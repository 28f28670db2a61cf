farvox_module(players PUBLIC farvox_world farvox_net)
