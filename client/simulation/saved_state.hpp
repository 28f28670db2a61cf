// A simulation at one moment, in memory.
#pragma once

#include "client/bot/travel/follow_steering.hpp"
#include "client/simulation/live_state.hpp"
#include "client/simulation/mouse.hpp"
#include "server/settings/settings.hpp"
#include "server/store/sql/database.hpp"

#include <farvox/bot.hpp>

#include <mutex>

namespace farvox::simulation {

struct SavedBot {
    bot::Options options;
    Outfit outfit;
    Input input;
    Slot held_slot = 0;
    ItemId held_in_creative = no_item;
    Mouse mouse;
    std::shared_ptr<const bot::Following> following; // may be null
    std::vector<client::ClientEvent> unread_events;
};

// Any number of simulations may load it, on any threads.
struct SavedState {
    explicit SavedState(server::sql::Database copy) : world(std::move(copy)) {}

    mutable std::mutex reading; // held to use `world`
    mutable server::sql::Database world;

    uint64_t origin = 0; // of the seed, the terrain and the mods
    int64_t tick = 0;
    server::SettingValues settings; // as `set` shows them
    LiveState live;
    std::vector<SavedBot> bots; // as live.players
};

} // namespace farvox::simulation
