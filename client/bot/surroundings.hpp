// The blocks that a client knew at one moment, to be searched at leisure while the client goes on.
#pragma once

#include "client/core/world_copy.hpp"

namespace farvox::bot {

using namespace client;

// Making one copies a pointer for each column. It serves one thread.
class Surroundings final : public BlockSource {
public:
    explicit Surroundings(const WorldCopy& world);

    // Takes in what the client knows now, and keeps what it has unloaded since, up to `radius` from `centre`.
    void update(const WorldCopy& world, BlockPos centre, int32_t radius);

    std::optional<StateId> block(BlockPos pos) const override;
    std::optional<int32_t> sky_height(BlockPos pos) const override;
    const BlockRegistry& registry() const override { return *registry_; }
    std::span<const Cuboid> barriers() const override { return barriers_; }

    // Null if it is not loaded.
    const Chunk* chunk(ChunkKey key) const;

    // The nearest `limit` cells within `radius` of `centre` whose states are wanted, nearest first.
    std::vector<BlockPos> find(const std::vector<bool>& wanted, BlockPos centre, int32_t radius, size_t limit) const;

    // Fills `states` with the box from `low` to `high`, Z fastest and X slowest. It skips what is not loaded.
    void copy_box(BlockPos low, BlockPos high, std::span<StateId> states) const;

private:
    void copy_columns(const WorldCopy& world);

    RegistryPtr registry_;
    std::unordered_map<ColumnKey, ColumnPtr, KeyHash> columns_;
    std::vector<Cuboid> barriers_;
    Chunk air_;

    // Most lookups fall in the same chunk as the one before.
    mutable ChunkKey last_key_{.level = -1};
    mutable const Chunk* last_chunk_ = nullptr;
};

} // namespace farvox::bot
