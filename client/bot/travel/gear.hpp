// The boat and the climbing rope that a bot carries: putting each to use, and taking it back.
#pragma once

#include "client/bot/driver.hpp"

namespace farvox::bot {

// The base game's names.
constexpr std::string_view boat_item = "boat";
constexpr std::string_view rope_item = "climbing_rope";

bool is_in_boat(const Client& client);

// It sits in one, or carries one and rides nothing else.
bool has_boat(const Client& client);

// The one that it sits in, if it is the bot's own.
std::optional<EntityId> own_boat(const Client& client);

// For a swimmer, who is then in it with its bow along `way`.
RequestId send_launch(Client& client, const glm::dvec3& way);

// These wait for the outcome. Each is false if the game refuses.
bool launch_boat(Driver& driver, const glm::dvec3& way);
bool take_up_boat(Driver& driver, EntityId boat);
bool throw_rope(Driver& driver, Gaze gaze, BlockPos far_end);
bool take_back_rope(Driver& driver, BlockPos part);

} // namespace farvox::bot
