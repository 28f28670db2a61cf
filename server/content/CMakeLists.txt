farvox_module(content PUBLIC farvox_sim PRIVATE farvox_toml)
