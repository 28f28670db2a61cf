farvox_module(modding PUBLIC farvox_editing)
