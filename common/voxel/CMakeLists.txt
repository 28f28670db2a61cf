find_package(glm CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)

farvox_module(voxel PUBLIC farvox_base glm::glm PRIVATE hwy::hwy)

# These loops pay only when they are unrolled and vectorised.
set_source_files_properties(chunk.cpp chunk_builder.cpp row_masks.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
