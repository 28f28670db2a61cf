pkg_check_modules(TINYGLTF REQUIRED IMPORTED_TARGET tinygltf)
pkg_check_modules(VORBISFILE REQUIRED IMPORTED_TARGET vorbisfile)

farvox_module(media PUBLIC farvox_entity PRIVATE farvox_textures PkgConfig::TINYGLTF PkgConfig::VORBISFILE)
