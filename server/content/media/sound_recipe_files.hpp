// Reads the [[sound]] recipes in the mods' sounds/*.toml.
#pragma once

#include "common/asset/asset.hpp"
#include "common/voxel/block_registry.hpp"
#include "server/content/data_files.hpp"

namespace farvox::server {

// Blocks name sounds and sounds name blocks, so the names come first and the recipes once the blocks are known. Each is
// an asset of its own, to be found by name; clients are offered all of them as one.
class SoundRecipeFiles {
public:
    // The mods must outlive this.
    explicit SoundRecipeFiles(std::span<const ModPtr> mods);

    // These have no bytes.
    Result<std::vector<Asset>> names() const;

    Result<std::vector<Asset>> recipes(const BlockRegistry& blocks) const;

private:
    DataFiles files_;
    std::map<std::string, DataValue, std::less<>> tables_;
};

} // namespace farvox::server
