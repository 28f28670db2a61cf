// The world as the rules of nature see it. It loads what they look at, so a flow never waits at a border.
#pragma once

#include "server/nature/laws.hpp"
#include "server/world/world.hpp"

namespace farvox {

inline constexpr std::array side_faces{Face::west, Face::east, Face::north, Face::south};

// It remembers the last chunk, so make a new one after each edit.
class Surroundings {
public:
    Surroundings(World& world, const Laws& laws, TimePoint now) : world_(world), laws_(laws), now_(now) {}

    // Beyond the world's edge, and where the world cannot be read, is a wall.
    const Traits& operator[](BlockPos pos) {
        if (!in_world(pos)) {
            return wall_;
        }
        if (chunk_of(pos) != key_) {
            enter(chunk_of(pos));
        }
        return chunk_ ? laws_.traits[chunk_->at(local_of(pos))] : readable_ ? laws_.traits[air] : wall_;
    }

    // Whether the highest thing above `pos`, if any, lets the sun through, as leaves do.
    bool is_sunlit(BlockPos pos);

    const Laws& laws() const { return laws_; }
    int chunks_loaded() const { return chunks_loaded_; }

private:
    void enter(ChunkKey key);

    World& world_;
    const Laws& laws_;
    TimePoint now_;
    Traits wall_;

    std::optional<ChunkKey> key_;
    ChunkPtr chunk_; // null for air
    bool readable_ = false;
    int chunks_loaded_ = 0;
};

} // namespace farvox
