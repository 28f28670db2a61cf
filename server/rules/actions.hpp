// Carries out each player's actions in the order asked, within their rate, and answers them. A dig holds up the rest.
#pragma once

#include "server/rules/play_parts.hpp"

namespace farvox::server {

// Nothing for an action that is not a request.
std::optional<RequestId> request_id_of(const Action& action);

void enqueue_action(const PlayParts& play, Player& player, Action action, TimePoint now);

// Once a tick, for digs that have ended.
void advance_actions(const PlayParts& play, Player& player, TimePoint now);

// Steps the body by its inputs. A dig ends between the same two steps as it did in the client's prediction, so that
// whoever digs the block under their feet, or in their way, is not corrected.
void advance_body(const PlayParts& play, Player& player, TimePoint now);

void cancel_dig(const PlayParts& play, Player& player, RequestId dig, TimePoint now);

// Sends what the request changed of the player's items, and then the answer. Saved follows an accepted one, for which
// the world must have changed or the player be marked for saving.
void answer_request(const PlayParts& play, Player& player, RequestId id, const Verdict& verdict);

} // namespace farvox::server
