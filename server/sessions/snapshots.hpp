// Tells each player where their body is, and where the others are.
#pragma once

#include "server/sessions/players.hpp"

namespace farvox::server {

// A snapshot fits one datagram. It has the nearest players, some of the others nearby in turn, and a few of all the
// rest in turn: so the further away someone is, the less often they are told of.
class Snapshots {
public:
    // In survival, where a base is worth hiding, only staff hear of those who are far away.
    void send(Players& players, uint32_t tick);

private:
    using Square = std::pair<int32_t, int32_t>;

    struct Placed {
        Square square;
        const PlayerPose* pose = nullptr;

        auto operator<=>(const Placed&) const = default;
    };

    struct Neighbour {
        double distance_squared = 0;
        const PlayerPose* pose = nullptr;
    };

    static Square square_of(const PlayerPose& pose);

    void find_near(const PlayerPose& self);
    bool choose_near(const PlayerPose& self, size_t turn, std::vector<PlayerPose>& shown);
    void choose_distant(PlayerId self, size_t turn, std::vector<PlayerPose>& shown) const;

    // All of these are filled afresh, and are members only to keep their memory.
    std::vector<PlayerPose> everyone_;
    std::vector<Placed> grid_;    // sorted
    std::vector<Neighbour> near_; // in an order that holds from one turn to the next
    ServerMessage message_ = message::Snapshot();
};

} // namespace farvox::server
