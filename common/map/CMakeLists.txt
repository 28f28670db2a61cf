farvox_module(map PUBLIC farvox_voxel)
