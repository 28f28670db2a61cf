farvox_module(admin PUBLIC farvox_game farvox_importing farvox_upkeep)
farvox_list_folder(admin commands)
