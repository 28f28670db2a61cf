farvox_module(admin PUBLIC farvox_game farvox_upkeep)
