// The world as the rules of nature see it. It loads what they look at, so a flow never waits at a border.
#pragma once

#include "server/nature/nature_rules.hpp"
#include "server/nature/protected_areas.hpp"
#include "server/nature/wild_terrain.hpp"
#include "server/world/world.hpp"

namespace farvox::server {

// It remembers chunks, so make a new one after each edit.
class Surroundings {
public:
    Surroundings(World& world, const NatureRules& rules, ProtectedAreas& areas, WildTerrain& wild, TimePoint now)
        : world_(world), rules_(rules), areas_(areas), wild_(wild), now_(now) {}

    // Beyond the world's edge or the protected area, and where the world cannot be read, is a wall.
    const BlockNature& operator[](BlockPos pos) {
        if (!area_.contains(pos)) {
            return wall_;
        }
        const ChunkKey key = chunk_of(pos);
        Seen& seen = seen_[(key.x & 1) + (key.y & 1) * 2 + (key.z & 1) * 4];
        if (seen.key != key) {
            seen = load(key);
        }
        return seen.chunk ? rules_[seen.chunk->at(local_of(pos))] : seen.readable ? rules_[air] : wall_;
    }

    // Gives what `look()` finds when all that lies outside the areas around `pos` is a wall.
    template <typename Look>
    auto as_seen_from(BlockPos pos, Look look) {
        area_ = areas_.around(pos);
        auto found = look();
        area_ = {};
        return found;
    }

    // Whether no protected area keeps what is at `from` out of the cell `to`.
    bool may_reach(BlockPos from, BlockPos to) { return areas_.around(to).contains(from); }

    bool is_dry(BlockPos pos) const { return areas_.is_dry(pos); }

    // Whether the highest thing above `pos`, if any, lets the sun through, as leaves do.
    bool is_sunlit(BlockPos pos);

    const BlockNature& nature_of(StateId state) const { return rules_[state]; }

    // What the untouched world has there.
    StateId generated(BlockPos pos) {
        chunks_loaded_ += wild_.has_ready(chunk_of(pos)) ? 0 : 1;
        return wild_.block(pos);
    }

    int chunks_loaded() const { return chunks_loaded_; }

    // Of a rule that looks far, in updates of one cell.
    void add_work(int work) { work_ += work; }
    int work() const { return work_; }

private:
    struct Seen {
        std::optional<ChunkKey> key;
        ChunkPtr chunk; // null for air
        bool readable = false;
    };

    Seen load(ChunkKey key);

    World& world_;
    const NatureRules& rules_;
    ProtectedAreas& areas_;
    WildTerrain& wild_;
    TimePoint now_;
    BlockNature wall_;
    Influence area_;

    std::array<Seen, 8> seen_; // chunks that touch never share a place
    int chunks_loaded_ = 0;
    int work_ = 0;
};

} // namespace farvox::server
