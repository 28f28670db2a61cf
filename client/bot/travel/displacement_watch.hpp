// Notices that a bot has died or was teleported during a call, after which being at the goal proves nothing.
#pragma once

#include "client/bot/conversions.hpp"
#include "client/core/client.hpp"

namespace farvox::bot {

// A teleport that came before the call, such as one that the script itself ordered, may be heard of only during it. So
// one counts only if the server made it after it had the call's first input.
class DisplacementWatch {
public:
    explicit DisplacementWatch(const client::Client& client)
        : first_input_(client.self().next_input()), deaths_(client.self().deaths()), visit_(client.visit()) {}

    // Whether the client has heard of every teleport from before the call.
    bool is_up_to_date(const client::Client& client) const { return client.self().has_confirmed(first_input_); }

    // Throws NoPath if it has happened. `what` completes "cannot".
    void check(const client::Client& client, std::string_view what) const {
        if (client.visit() != visit_) {
            throw NoPath("teleported", fmt::format("cannot {}: the bot has joined again, or another server", what));
        }
        if (client.self().deaths() != deaths_) {
            throw NoPath("died", fmt::format("cannot {}: the bot died on the way", what));
        }
        if (client.self().was_teleported_after(first_input_)) {
            const Cell cell = to_cell(block_at(client.self().confirmed_body().position));
            throw NoPath("teleported", fmt::format("cannot {}: the bot was teleported to {}", what, text_of(cell)));
        }
    }

private:
    uint32_t first_input_;
    uint64_t deaths_;
    uint32_t visit_;
};

} // namespace farvox::bot
