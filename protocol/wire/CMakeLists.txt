farvox_module(wire PUBLIC farvox_entity PRIVATE farvox_schema)
