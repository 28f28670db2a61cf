farvox_module(wire PUBLIC farvox_sim PRIVATE farvox_schema)
