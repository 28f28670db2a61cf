find_package(flatbuffers CONFIG REQUIRED NAMES flatbuffers FlatBuffers)
find_program(FLATC flatc REQUIRED)
pkg_check_modules(ENET REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET libsodium)

set(schema ${PROJECT_SOURCE_DIR}/protocol/schema/handshake.fbs)
add_custom_command(
    OUTPUT handshake_generated.h
    COMMAND ${FLATC} --cpp --scoped-enums -o ${CMAKE_CURRENT_BINARY_DIR} ${schema}
    DEPENDS ${schema}
    VERBATIM)

farvox_module(net PUBLIC farvox_base PRIVATE PkgConfig::ENET PkgConfig::SODIUM flatbuffers::flatbuffers)
target_sources(farvox_net PRIVATE handshake_generated.h)
target_include_directories(farvox_net SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
