farvox_module(lobby PUBLIC farvox_play PRIVATE farvox_toml)
