farvox_module(content PUBLIC farvox_entity PRIVATE farvox_toml)
