farvox_module(entity PUBLIC farvox_asset farvox_sim)
