find_package(hwy CONFIG REQUIRED)

farvox_module(terrain PUBLIC farvox_content PRIVATE hwy::hwy)

# Also for the targets below the baseline, so that the tests can compare them all.
target_compile_definitions(farvox_terrain PRIVATE HWY_COMPILE_ALL_ATTAINABLE)

# The loops over points and cells are written for the vectoriser. Nothing reads the floating-point flags, and leaving
# them out of account lets it turn comparisons into masks without changing a result.
target_compile_options(farvox_terrain PRIVATE $<$<CONFIG:Release>:-O3> $<$<CONFIG:Checked>:-O1> -fno-trapping-math)
