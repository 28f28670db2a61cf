// The screen on which a local world is opened to friends, and its invitation is copied.
#pragma once

#include "protocol/wire/sharing_messages.hpp"

#include <optional>

namespace farvox::client::ui {

struct FriendsRequest {
    std::optional<message::Share> wish;
    bool is_done = false;
};

// `copied` is the link that was last put on the clipboard.
FriendsRequest friends_screen(const message::Sharing& sharing, std::string& copied);

// For the pause menu. Empty while the world is closed.
std::string_view describe(Reach reach);

} // namespace farvox::client::ui
