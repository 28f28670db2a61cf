farvox_module(wayfinding PUBLIC farvox_wire farvox_map)
