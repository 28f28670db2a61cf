// The world as the rules of nature see it. It loads what they look at, so a flow never waits at a border.
#pragma once

#include "server/nature/fences.hpp"
#include "server/nature/laws.hpp"
#include "server/world/world.hpp"

namespace farvox::server {

inline constexpr std::array side_faces{Face::west, Face::east, Face::north, Face::south};

// It remembers chunks, so make a new one after each edit.
class Surroundings {
public:
    Surroundings(World& world, const Laws& laws, Fences& fences, TimePoint now)
        : world_(world), laws_(laws), fences_(fences), now_(now) {}

    // Beyond the world's edge or the fence, and where the world cannot be read, is a wall.
    const Traits& operator[](BlockPos pos) {
        if (!fence_.contains(pos)) {
            return wall_;
        }
        const ChunkKey key = chunk_of(pos);
        Seen& seen = seen_[(key.x & 1) + (key.y & 1) * 2 + (key.z & 1) * 4];
        if (seen.key != key) {
            seen = load(key);
        }
        return seen.chunk ? laws_.traits[seen.chunk->at(local_of(pos))] : seen.readable ? laws_.traits[air] : wall_;
    }

    // Gives what `look()` finds when all that lies outside the fences around `pos` is a wall.
    template <typename Look>
    auto as_seen_from(BlockPos pos, Look look) {
        fence_ = fences_.around(pos);
        auto found = look();
        fence_ = {};
        return found;
    }

    // Whether no fence keeps what is at `from` out of the cell `to`.
    bool may_reach(BlockPos from, BlockPos to) { return fences_.around(to).contains(from); }

    // Whether the highest thing above `pos`, if any, lets the sun through, as leaves do.
    bool is_sunlit(BlockPos pos);

    const Laws& laws() const { return laws_; }
    int chunks_loaded() const { return chunks_loaded_; }

private:
    struct Seen {
        std::optional<ChunkKey> key;
        ChunkPtr chunk; // null for air
        bool readable = false;
    };

    Seen load(ChunkKey key);

    World& world_;
    const Laws& laws_;
    Fences& fences_;
    TimePoint now_;
    Traits wall_;
    Fence fence_;

    std::array<Seen, 8> seen_; // chunks that touch never share a place
    int chunks_loaded_ = 0;
};

} // namespace farvox::server
