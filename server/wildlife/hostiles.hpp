// Brings hostile creatures out of the dark around players in survival, and takes them away again.
#pragma once

#include "server/wildlife/habitats.hpp"

namespace farvox::server {

// Twice a second it tries one place around each player who is due for a group. A group that has come makes all who are
// near wait for their next, so friends who keep together meet no more than one would alone.
class Hostiles {
public:
    Hostiles(const PlayParts& play, uint64_t seed) : play_(play), luck_(seed) {}

    // At the start, and after a reload.
    void set_dwellers(std::vector<Dweller> dwellers) { dwellers_ = std::move(dwellers); }

    void tick(uint32_t tick, double time_of_day, TimePoint now);

private:
    void thin_out(uint32_t tick);
    size_t count_near(const glm::dvec3& place) const;
    void attempt(const Player& player, uint32_t tick, double time_of_day, TimePoint now);
    const Dweller* choose(BlockPos spot, bool is_underground, double time_of_day);
    bool may_appear(const Dweller& dweller, const glm::dvec3& feet, double time_of_day) const;
    void make_all_wait(const glm::dvec3& place, uint32_t tick);

    const PlayParts& play_;
    Luck luck_;
    std::vector<Dweller> dwellers_;
    std::unordered_map<EntityId, uint32_t> due_at_; // by a player's entity: a tick, while that is to come
    size_t count_ = 0;                              // of those in memory: counted each second, and raised in between
};

} // namespace farvox::server
