pkg_check_modules(TINYGLTF REQUIRED IMPORTED_TARGET tinygltf)

farvox_module(exporting PUBLIC farvox_tools farvox_mapping PRIVATE PkgConfig::TINYGLTF)
