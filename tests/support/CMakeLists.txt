farvox_module(test_support PUBLIC farvox_net)
