// farvox-server export: writes a box of the world for another game or for Blender.
#pragma once

#include "common/base/result.hpp"
#include "common/voxel/coords.hpp"

namespace farvox::server {

enum class ExportFormat : uint8_t { schem, mts, glb, gltf };

struct ExportOptions {
    std::string folder;
    BlockPos from; // any two opposite corners, both included
    BlockPos to;
    std::string out;
    bool json = false;
    int workers = 0; // as for make_worker_pool
};

// By the extension. No file of a world has one of these, so a slip of the hand cannot write over it.
Result<ExportFormat> export_format(const std::string& out);

// Only reads the world, also while a server has it, and prints what it wrote. The file appears whole or not at all.
Result<> run_export(const ExportOptions& options);

} // namespace farvox::server
