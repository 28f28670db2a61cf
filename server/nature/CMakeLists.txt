farvox_module(nature PUBLIC farvox_world)
farvox_list_folder(nature rules)
