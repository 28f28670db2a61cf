farvox_module(wire PUBLIC farvox_asset farvox_entity PRIVATE farvox_schema)
