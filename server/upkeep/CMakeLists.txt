farvox_module(upkeep PUBLIC farvox_store)
