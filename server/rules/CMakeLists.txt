farvox_module(rules PUBLIC farvox_sessions)
farvox_list_folder(rules behaviours)
