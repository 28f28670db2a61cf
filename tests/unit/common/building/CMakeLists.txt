farvox_test(building farvox_building)
