// A bot's place in a simulation, which outlasts the clients that loading a state takes away and gives it.
#pragma once

#include "client/bot/connection.hpp"
#include "client/lockstep/lockstep.hpp"
#include "client/simulation/mouse.hpp"

#include <mutex>

namespace farvox::simulation {

struct Seat {
    bot::Options options;
    client::Client* client = nullptr; // null while the bot is no part of the state
    Mouse mouse;
    std::unique_ptr<bot::Bot> bot;

    bool is_playing() const { return client != nullptr && client->phase() == client::Phase::playing; }

    // With its whole view, or for good without.
    bool has_arrived() const {
        return client->phase() == client::Phase::closed || (client->joined() && client->progress().complete());
    }
};

// A wait runs the simulation, where over a network it would sleep.
class SeatConnection final : public bot::Connection {
public:
    SeatConnection(Seat& seat, lockstep::Lockstep& lockstep, std::recursive_mutex& mutex)
        : seat_(seat), lockstep_(lockstep), mutex_(mutex) {}

    void with_client(const std::function<void(client::Client&)>& use) override {
        const std::scoped_lock lock(mutex_);
        use(client());
    }

    bool wait(const std::function<bool(client::Client&)>& done, Duration timeout) override {
        const std::scoped_lock lock(mutex_);
        bool held = false;
        const auto is_over = [&] {
            held = done(client());
            return held || client().phase() == client::Phase::closed;
        };
        lockstep_.run_until(is_over, timeout);
        return held;
    }

    std::string public_key() const override {
        return format_key(lockstep::identity_of(seat_.options.name).public_key());
    }

    std::optional<std::span<const Asset>> assets_at_hand() override { return lockstep_.game().content().assets; }

private:
    client::Client& client() const {
        if (seat_.client == nullptr) {
            throw bot::Disconnected("left", "This bot is no longer in the simulation.");
        }
        return *seat_.client;
    }

    Seat& seat_;
    lockstep::Lockstep& lockstep_;
    std::recursive_mutex& mutex_;
};

} // namespace farvox::simulation
