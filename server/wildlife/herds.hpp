// The peaceful creatures of untouched land.
#pragma once

#include "server/wildlife/habitats.hpp"
#include "server/wildlife/losses.hpp"

namespace farvox::server {

// A column may have a herd for each habitat, and another that comes out at night. Whether it has, and the herd's kind,
// size, places and ids, follow from the seed, the column and its biomes. So nothing is stored of a herd but its losses.
//
// Each column near a player is visited every few seconds. A visit adds the members that are missing and not lost, and
// takes away those whose hours are over, both only where nobody would notice. EntityColumns drops them with their
// column. Those of the caves cost buried chunks, and so come only for a player who is underground.
class Herds {
public:
    Herds(const PlayParts& play, uint64_t seed, WildLosses& losses) : play_(play), seed_(seed), losses_(losses) {}

    // At the start, and after a reload. With none, there are no herds.
    void set_dwellers(std::vector<Dweller> dwellers) { dwellers_ = std::move(dwellers); }

    void tick(uint32_t tick, double time_of_day, TimePoint now);

private:
    struct Range {
        uint32_t near_at = 0; // the tick in which a player last was
        uint32_t visit_at = 0;
        bool is_queued = false;
        bool has_caver = false; // a player near it has been underground since the last visit
    };

    struct Herd {
        const Dweller* dweller = nullptr;
        glm::dvec3 middle{0};
    };

    enum class Visit : uint8_t { complete, watched, loading };

    void approach(const Entity& player, uint32_t tick);
    Visit visit(ColumnKey key, bool has_caver, double time_of_day, TimePoint now);
    std::optional<Herd> find_herd(ColumnKey key, size_t slot, Luck& luck, TimePoint now);
    std::optional<glm::dvec3> find_cave(const Dweller& dweller, BlockPos spot, TimePoint now);
    bool muster(const Herd& herd, HerdPlace first, Luck& luck, double time_of_day);
    bool is_settled(ColumnKey key) const;

    const PlayParts& play_;
    uint64_t seed_;
    WildLosses& losses_;
    std::vector<Dweller> dwellers_;
    std::unordered_map<ColumnKey, Range, KeyHash> ranges_;
    std::vector<ColumnKey> queue_; // a deque would allocate as it crawls
    size_t count_ = 0;             // of those in memory: counted each second, and raised in between
};

} // namespace farvox::server
