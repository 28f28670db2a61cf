farvox_module(core PUBLIC farvox_wire farvox_net)
