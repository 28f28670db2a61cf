farvox_module(admin PUBLIC farvox_game)
