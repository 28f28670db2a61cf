farvox_module(forms PUBLIC farvox_rules)
