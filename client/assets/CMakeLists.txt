farvox_module(assets PUBLIC farvox_wire)
