find_package(SQLite3 REQUIRED)

farvox_module(store PUBLIC farvox_voxel PRIVATE SQLite::SQLite3)
