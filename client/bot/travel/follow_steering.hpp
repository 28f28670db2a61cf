// Keeps a bot near its leader. It runs inside the client's steps, so it goes on while the script sleeps.
#pragma once

#include "client/bot/driver.hpp"

namespace farvox::bot {

// Where their feet are, if that is known.
using Locator = std::function<std::optional<glm::dvec3>(const Client&)>;

// It refers to no client, so a simulation can save it.
struct Following {
    Locator leader;
    FollowOptions options;
};

// Ends any journey. The client must be locked.
void start_following(Driver& driver, Client& client, std::shared_ptr<const Following> following);

} // namespace farvox::bot
