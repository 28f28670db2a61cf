farvox_module(sim PUBLIC farvox_voxel)
