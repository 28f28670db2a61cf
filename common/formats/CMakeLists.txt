find_package(ZLIB REQUIRED)

farvox_module(formats PUBLIC farvox_voxel PRIVATE ZLIB::ZLIB)
