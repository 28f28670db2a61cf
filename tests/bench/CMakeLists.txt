# The benchmarks mesh, which a build without the game leaves out.
if(NOT FARVOX_GAME)
    return()
endif()

find_package(CLI11 CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)
find_package(SDL2 CONFIG REQUIRED)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

farvox_module(bench PUBLIC farvox_core farvox_lockstep farvox_mapping farvox_scene farvox_simulation farvox_world farvox_test_support hwy::hwy PkgConfig::ZSTD)
target_link_libraries(farvox_bench PUBLIC farvox_fuzz_rig farvox_render SDL2::SDL2)
target_compile_definitions(farvox_bench PRIVATE FARVOX_PEER_SCRIPTS="${CMAKE_CURRENT_SOURCE_DIR}/peer")
farvox_program(farvox-bench farvox_bench CLI11::CLI11)

# A baseline gets every advantage that the code it is compared with has. Unaligned, the per-block mesher takes half as
# long again in some links as in others.
target_compile_options(farvox_bench PRIVATE $<$<CONFIG:Release>:-O3 -falign-functions=64>)
