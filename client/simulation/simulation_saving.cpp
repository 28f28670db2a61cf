// Saving a simulation's state, and going back to one.

#include "client/simulation/simulation.hpp"

#include <algorithm>

namespace farvox::simulation {
namespace {

Result<> copy_whole(server::sql::Database& from, server::sql::Database& to) {
    return to.copy_from(from, [] { return Result<>(); });
}

} // namespace

uint64_t Simulation::origin() {
    if (const server::ModSet& mods = lockstep_.folder().mods; known_mods_ != mods.loaded) {
        known_mods_ = mods.loaded;
        mods_fingerprint_ = fingerprint_of(mods);
    }
    return mix_bits(mix_bits(mods_fingerprint_ + *settings_.seed) + static_cast<uint64_t>(*settings_.terrain));
}

SavedBot Simulation::save_bot(const server::Player& player) {
    const auto seat = std::ranges::find(seats_, player.info.name, [](const Seat& each) { return each.options.name; });
    FARVOX_ASSERT(seat != seats_.end() && seat->client != nullptr);
    const client::Predictor& self = seat->client->self();
    return {.options = seat->options,
            .outfit = player.info.outfit,
            .input = self.is_steered() ? self.input().idle() : self.input(),
            .held_slot = player.held,
            .held_in_creative = player.held_in_creative,
            .mouse = seat->mouse,
            .following = bot::Driver::of(*seat->bot).following(),
            .unread_events = seat->client->take_events()};
}

Result<Simulation::State> Simulation::save() {
    const std::scoped_lock lock(mutex_);
    FARVOX_TRY(check_open());
    settle();
    server::Game& game = lockstep_.game();
    commit_everything(game);
    lockstep_.serve();
    FARVOX_TRY(lockstep_.folder().store->wait_until_saved({}));

    server::sql::Database copy = FARVOX_TRY(server::sql::Database::in_memory());
    FARVOX_TRY(copy_whole(*world_, copy));
    const auto state = std::make_shared<SavedState>(std::move(copy));
    state->origin = origin();
    state->tick = tick();
    state->settings = setting_sources_.kept;
    state->live = capture_live_state(game);
    for (const auto& [peer, player] : game.players()) {
        state->bots.push_back(save_bot(player));
    }
    FARVOX_TRY(load(state));
    return state;
}

Result<> Simulation::load(const State& state) {
    const std::scoped_lock lock(mutex_);
    FARVOX_TRY(check_open());
    if (state->origin != origin()) {
        return fail(ErrorCode::bad_input, "that state was saved with another seed, terrain or set of mods");
    }
    const Seat* followed = std::exchange(followed_, nullptr);
    if (const Result<> restored = restore(*state); !restored) {
        static_cast<void>(close()); // the first error is the cause
        return fail(restored.error().code, "the state cannot be loaded, so the simulation is closed: {}",
                    restored.error().message);
    }
    followed_ = followed;
    if (recorder_ && followed->is_playing()) {
        recorder_->cut_to(*followed->client);
    }
    return {};
}

Result<> Simulation::restore(const SavedState& state) {
    server::DerivedContent derived = lockstep_.game().derived_content();
    end_game();
    FARVOX_TRY(lockstep_.folder().store->wait_until_saved({}));
    {
        const std::scoped_lock lock(state.reading);
        FARVOX_TRY(copy_whole(state.world, *world_));
    }
    lockstep_.set_clock(began_ + state.tick * tick_duration);

    // Whoever played has got in once, whatever the rules for joining had become.
    setting_sources_.kept = state.settings;
    lockstep_.settings = state.live.settings;
    lockstep_.settings.moderation = {.default_role = state.live.settings.moderation.default_role};
    lockstep_.settings.max_players = std::max(state.live.settings.max_players, settings_.game.max_players);
    FARVOX_TRY(start_game(std::move(derived)));
    restore_entities(lockstep_.game(), state.live);
    FARVOX_TRY(restore_bots(state));
    lockstep_.settings.moderation = state.live.settings.moderation;
    lockstep_.settings.max_players = state.live.settings.max_players;
    lockstep_.game().change_settings(lockstep_.settings);
    restore_players(lockstep_.game(), state.live);
    FARVOX_TRY(start_mods());
    settle();

    for (size_t n = 0; n < state.bots.size(); ++n) {
        resume(state.bots[n], state.live.players[n]);
    }
    if (std::ranges::any_of(state.live.players, [](const LivePlayer& live) { return live.dig.has_value(); })) {
        lockstep_.serve();
        restore_digs(lockstep_.game(), state.live);
    }
    return {};
}

void Simulation::resume(const SavedBot& saved, const LivePlayer& live) {
    Seat& seat = seat_for(saved.options);
    if (!seat.is_playing()) {
        return;
    }
    seat.client->set_input(saved.input);
    seat.client->replace_events(saved.unread_events);
    seat.mouse = saved.mouse;
    hand_over(seat);
    if (live.dig) {
        seat.client->set_block(live.dig->pos, air);
    }
    if (saved.following) {
        start_following(bot::Driver::of(*seat.bot), *seat.client, saved.following);
    }
}

Result<> Simulation::restore_bots(const SavedState& state) {
    std::vector<Seat*> seats;
    for (const SavedBot& saved : state.bots) {
        seats.push_back(&seat_for(saved.options));
        connect(*seats.back(), saved.outfit);
        settle([&] { return seats.back()->client->phase() >= client::Phase::playing; });
        if (!seats.back()->is_playing()) {
            return fail("{} may no longer join: {}", saved.options.name, seats.back()->client->closure().text);
        }
        seats.back()->client->hold(saved.held_slot, saved.held_in_creative);
    }
    settle([&] { return std::ranges::all_of(seats, &Seat::has_arrived); });
    return {};
}

} // namespace farvox::simulation
