farvox_module(stream PUBLIC farvox_world farvox_wire farvox_net farvox_map)
