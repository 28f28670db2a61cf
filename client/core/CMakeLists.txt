farvox_module(core PUBLIC farvox_assets farvox_net)
