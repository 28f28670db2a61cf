// A journey begins on foot.
#pragma once

#include "client/bot/driver.hpp"

namespace farvox::bot {

// If the body is in that stance, it sneaks until the server has seen it leave.
inline void sneak_out_of(Driver& driver, bool Body::*stance) {
    const auto press_sneak = [](Client& client, bool is_down) {
        Input input = client.self().input().idle();
        input.sneak = is_down;
        client.set_input(input);
    };
    const bool is_in_it = driver.with_client([&](Client& client) {
        if (client.self().body().*stance) {
            press_sneak(client, true);
        }
        return client.self().body().*stance;
    });
    if (is_in_it) {
        driver.wait([&](Client& client) { return !(client.self().confirmed_body().*stance); }, Seconds(1));
        driver.with_client([&](Client& client) { press_sneak(client, false); });
    }
}

// Does nothing unless the bot sits. One that is walled in stays seated, and its journey then finds no way.
inline void get_up(Driver& driver) {
    sneak_out_of(driver, &Body::sitting);
}

} // namespace farvox::bot
