farvox_module(stream PUBLIC farvox_world farvox_net)
