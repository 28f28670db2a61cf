farvox_test(wire farvox_wire farvox_schema)
