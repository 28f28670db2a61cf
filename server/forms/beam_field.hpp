// The beams that mods have put up. There may be tens of thousands, so each client is told only of those around it.
//
// A viewer wants the beams within a circle. That is drawn anew around them once they have gone some way, and made
// smaller if it would hold too many. In between, a change of a beam costs one test of distance for each viewer.
#pragma once

#include "protocol/wire/beam_messages.hpp"
#include "server/forms/byte_pacer.hpp"
#include "server/sessions/players.hpp"

#include <set>

namespace farvox::server {

class BeamField {
public:
    explicit BeamField(Players& players) : players_(players) {}

    // Replaces the one of the same name, which is "mod:id". With `rises`, those who are near now see a new one rise.
    Result<> set(const std::string& mod, Beam beam, bool rises, TimePoint now);
    void remove(std::string_view name);
    void remove_all_of(std::string_view mod);

    void join(const Player& player);
    void leave(const Player& player) { viewers_.erase(player.peer); }

    void tick(TimePoint now);

    // Sends what has changed for that player, as far as their rate allows.
    void tell(const Player& player, TimePoint now);

private:
    struct Entry {
        std::string mod;
        Beam beam;
        TimePoint new_until;
    };

    struct Viewer {
        glm::dvec3 centre{0};
        double radius = 0;
        bool is_outdated = true; // the circle
        std::set<uint32_t> wanted;
        std::set<uint32_t> told;
        std::set<uint32_t> changed; // each is wanted or told
        BytePacer pacer;

        void want(uint32_t key);
        void drop(uint32_t key);
    };

    void select(Viewer& viewer, const glm::dvec3& centre) const;

    Players& players_;
    std::map<uint32_t, Entry> entries_;
    std::map<std::string, uint32_t, std::less<>> keys_;
    std::map<std::string, size_t, std::less<>> counts_; // by mod
    std::map<PeerId, Viewer> viewers_;                  // those whose clients show beams
    uint32_t last_key_ = 0;
    PeerId last_selected_{}; // viewers take turns
};

} // namespace farvox::server
