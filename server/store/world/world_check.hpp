// Reads a world's file or a backup from end to end, and says what is damaged.
#pragma once

#include "common/base/result.hpp"
#include "common/voxel/coords.hpp"
#include "server/store/world/installed_mods.hpp"

#include <stop_token>
#include <vector>

namespace farvox::server {

struct DamagedChunk {
    ChunkKey key;
    std::string cause;
};

struct CheckReport {
    int64_t chunks = 0;
    int64_t history_rows = 0;
    std::vector<DamagedChunk> damaged_chunks;
    std::vector<std::string> damaged_imports; // the first few columns
    std::vector<std::string> other_damage;
    std::vector<InstalledMod> mods;

    bool is_sound() const { return damaged_chunks.empty() && damaged_imports.empty() && other_damage.empty(); }
};

// Writes nothing, so a server may be running. Fails if the file is no world that this program reads, or once `stop`
// is requested.
Result<CheckReport> check_world(const std::string& path, const std::stop_token& stop = {});

} // namespace farvox::server
