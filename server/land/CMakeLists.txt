farvox_module(land PUBLIC farvox_forms farvox_nature farvox_rules)
