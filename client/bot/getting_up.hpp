// A journey begins on foot.
#pragma once

#include "client/bot/driver.hpp"

namespace farvox::bot {

// Does nothing unless the bot sits. One that is walled in stays seated, and its journey then finds no way.
inline void get_up(Driver& driver) {
    const auto press_sneak = [](Client& client, bool is_down) {
        Input input = client.self().input().idle();
        input.sneak = is_down;
        client.set_input(input);
    };
    const bool sits = driver.with_client([&](Client& client) {
        if (client.self().body().sitting) {
            press_sneak(client, true);
        }
        return client.self().body().sitting;
    });
    if (sits) {
        driver.wait([](Client& client) { return !client.self().confirmed_body().sitting; }, Seconds(1));
        driver.with_client([&](Client& client) { press_sneak(client, false); });
    }
}

} // namespace farvox::bot
