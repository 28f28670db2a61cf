// One connected player.
#pragma once

#include "common/base/rate_limit.hpp"
#include "protocol/net/server_link.hpp"
#include "server/players/mover.hpp"

namespace farvox {

struct Player {
    struct UnsavedEdits {
        uint64_t commit = 0;
        RequestId through = 0;
    };

    PlayerInfo info;
    PeerId peer = 0;
    PublicKey key{};
    bool is_admin = false;
    Mover mover;

    bool has_welcome = false; // until then, only the world channel is sure to arrive after it
    std::deque<UnsavedEdits> unsaved_edits;
    std::optional<glm::dvec3> saved_position;

    RateLimit edit_rate{limits::edits_per_second, limits::edit_burst};
    RateLimit chat_rate{limits::chat_lines_per_second, limits::chat_burst};
    RateLimit view_rate{limits::view_changes_per_second, limits::view_change_burst};
    std::optional<ViewSettings> next_view; // waits for view_rate

    PlayerPose pose() const {
        const Body& body = mover.body();
        return {info.id, body.position, mover.gaze(), body.on_ground, body.flying, body.swimming, body.sneaking};
    }
};

} // namespace farvox
