find_package(flatbuffers CONFIG REQUIRED NAMES flatbuffers FlatBuffers)
find_program(FLATC flatc REQUIRED)

# Generated headers insist on the library's exact version, so they are made by the build and never committed.
file(GLOB schemas CONFIGURE_DEPENDS *.fbs)
set(folder ${PROJECT_BINARY_DIR}/generated/protocol/schema)
foreach(schema IN LISTS schemas)
    cmake_path(GET schema STEM name)
    list(APPEND headers ${folder}/${name}_generated.h)
endforeach()
add_custom_command(
    OUTPUT ${headers}
    COMMAND ${FLATC} --cpp --scoped-enums -o ${folder} ${schemas}
    DEPENDS ${schemas}
    VERBATIM)

add_library(farvox_schema INTERFACE ${headers})
target_include_directories(farvox_schema SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(farvox_schema INTERFACE flatbuffers::flatbuffers)
