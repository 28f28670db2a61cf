find_package(SDL2 CONFIG REQUIRED)
pkg_check_modules(SDL2_MIXER REQUIRED IMPORTED_TARGET SDL2_mixer)

farvox_module(audio PUBLIC farvox_synth farvox_voxel PRIVATE SDL2::SDL2 PkgConfig::SDL2_MIXER)
