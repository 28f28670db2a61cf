find_package(hwy CONFIG REQUIRED)

farvox_module(picture PUBLIC farvox_appearance farvox_wire PRIVATE hwy::hwy)
