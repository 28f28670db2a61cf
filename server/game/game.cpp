#include "server/game/game.hpp"

#include "server/game/kill_ledger.hpp"
#include "server/game/staff_tools.hpp"
#include "server/land/land.hpp"
#include "server/nature/nature_events.hpp"
#include "server/rules/actions.hpp"
#include "server/rules/combat/health.hpp"
#include "server/rules/creatures/creature_rules.hpp"
#include "server/rules/creatures/riding.hpp"
#include "server/rules/items/belongings.hpp"
#include "server/rules/items/item_use.hpp"
#include "server/rules/placing/placing_players.hpp"
#include "server/stream/lead.hpp"
#include "server/wildlife/wildlife.hpp"

#include <utility>

namespace farvox::server {
namespace {

constexpr double morning = 8.0 / 24;

// world.db keeps the time of day in these parts of a day.
constexpr double clock_units = 1'000'000;

constexpr uint32_t ticks_per_commit = 2;
constexpr uint32_t ticks_per_load_request = 4; // for a player who stays in one cell
constexpr uint32_t ticks_per_burial_check = 10;
constexpr uint32_t ticks_per_tidy = ticks_per_second;
constexpr uint32_t ticks_per_position_save = 5 * ticks_per_second;
constexpr uint32_t ticks_per_clock_save = 60 * ticks_per_second;

constexpr Duration longest_join = std::chrono::seconds(10);
constexpr Duration longest_last_save = std::chrono::seconds(30);

// Leaves the rest of a flood for the next call, so that ticks go on.
constexpr int events_per_service = 4096;

} // namespace

Result<std::unique_ptr<Game>> Game::start(GameParts parts, GameSettings settings, TimePoint now) {
    if (settings.spawn) {
        FARVOX_TRY(check_in_world(*settings.spawn));
    }
    if (settings.owner) {
        settings.admins.push_back(*settings.owner);
        settings.moderation.immune = settings.owner;
    }
    WorldStore& store = *parts.folder.store;
    std::vector<ChunkStamp> edited = FARVOX_TRY(store.list_chunks());
    EntityCensus entities = FARVOX_TRY(store.entities().census());
    std::vector<StoredUpdates> pending = FARVOX_TRY(store.load_pending_updates());
    const NatureRulesPtr nature_rules =
        FARVOX_TRY(parts.derived.nature_rules ? Result<NatureRulesPtr>(parts.derived.nature_rules)
                                              : load_nature_rules(parts.folder));
    const std::optional<int64_t> stored_clock = FARVOX_TRY(store.load_clock());
    const ModerationRecords moderation = FARVOX_TRY(store.load_moderation());
    ClaimRecords claims = FARVOX_TRY(store.load_claims());
    const HistoryEnd history = FARVOX_TRY(store.history().end());
    ModRecords mods = FARVOX_TRY(store.load_mod_records());

    const double left_off = stored_clock ? static_cast<double>(*stored_clock) / clock_units : morning;
    const double age_s = static_cast<double>(mods.age.value_or(0)) / ticks_per_second;
    const DayClock clock{settings.time_of_day.value_or(left_off), settings.day_length_s,
                         std::fmod(age_s, DayClock::greatest_age_s / 2), settings.weather};
    const Stored stored{.edited = std::move(edited),
                        .entities = std::move(entities),
                        .pending_updates = std::move(pending),
                        .nature_rules = nature_rules,
                        .clock = clock,
                        .moderation = moderation,
                        .claims = std::move(claims),
                        .history = history,
                        .mods = std::move(mods)};
    return std::unique_ptr<Game>(new Game(std::move(parts), std::move(settings), stored, now));
}

Game::Game(GameParts parts, GameSettings settings, const Stored& stored, TimePoint now)
    : parts_(std::move(parts)), settings_(std::move(settings)), real_now_(now), now_(now), clock_(stored.clock),
      clock_set_at_(now), catalogue_({parts_.folder.generator->registry(), parts_.folder.generator->biomes(),
                                      parts_.folder.items, parts_.folder.entity_kinds},
                                     settings_.installed_catalogue, parts_.derived.catalogue),
      jobs_(std::make_unique<Jobs>(parts_.executor, parts_.wake)),
      world_(*parts_.folder.source, *parts_.folder.store, *jobs_, stored.edited, &parts_.folder),
      entities_({world_, parts_.folder.store->entities(), *parts_.folder.items, parts_.link},
                parts_.folder.entity_kinds, stored.entities, now.time_since_epoch().count()),
      players_(parts_.link, *parts_.folder.store, entities(), *parts_.folder.items, settings_.max_players,
               settings_.owner, settings_.wall_clock),
      recorder_(stored.history, settings_.wall_clock, settings_.records_history),
      item_ledger_(events_, players_, entities_.drops(), recorder_, *parts_.folder.items),
      editor_({parts_.folder, *parts_.folder.items, world_, recorder_, item_ledger_, *jobs_,
               &KillLedger::start(
                   events_, {entities(), entities_.columns(), recorder_, world_, parts_.folder.store->history()})}),
      streamer_(*parts_.folder.source, world_, parts_.link, *jobs_, parts_.folder.assets),
      nature_(world_, parts_.folder.generator, stored.nature_rules, stored.pending_updates, events_),
      mod_world_({parts_.folder, *parts_.folder.items, world_, recorder_, item_ledger_, *jobs_}, stored.mods),
      spawn_(*parts_.folder.generator, settings_.spawn),
      moderation_(stored.moderation, settings_.moderation, settings_.admins),
      protection_(events_, moderation_, spawn_, settings_.spawn_protection, settings_.wall_clock),
      play_{.world = world_,
            .entities = entities(),
            .drops = entities_.drops(),
            .creatures = entities_.creatures(),
            .projectiles = projectiles_,
            .players = players_,
            .spawn = spawn_,
            .moderation = moderation_,
            .events = events_,
            .items = *parts_.folder.items,
            .difficulty = settings_.difficulty},
      started_at_(now) {
    parts_.folder.store->on_save(parts_.wake);
    world_.add_listener(recorder_);
    play_.cause_of_edit = [this](const Player& player) {
        return player.mode == GameMode::creative ? recorder_.edit_by_hand(player.info.name) : Cause{player.info.name};
    };
    start_land(stored.claims);
    listen_to_events();
    staff_ = std::make_unique<StaffTools>(*this);
    if (!settings_.has_wildlife) {
        return;
    }

    const auto wildlife =
        std::make_shared<Wildlife>(play_, *parts_.folder.generator, parts_.folder.store->origin().seed,
                                   stored.entities.losses, [this] { return mod_world_.calls.read_age(); });
    events_.follow<TickEvent>([this, wildlife](const TickEvent& /*tick*/) { wildlife->tick(time_of_day(), now_); });
    events_.follow<ContentEvent>([wildlife](const ContentEvent& /*event*/) { wildlife->follow_content(); });
}

Game::~Game() {
    parts_.folder.store->on_save({});
    jobs_.reset(); // waits for the workers, who use the other parts
}

TimePoint Game::service(TimePoint now) {
    const TimePoint began = clock_now();
    real_now_ = now;
    now_ = world_time_.at(now);
    jobs_->deliver();
    mod_world_.calls.advance(static_cast<uint32_t>((now_ - started_at_) / tick_duration), now_);

    int events = 0;
    for (; events < events_per_service; ++events) {
        const std::optional<LinkEvent> event = parts_.link.poll(now);
        if (!event) {
            break;
        }
        handle(*event);
    }

    const uint64_t saved_before = world_.saved_commit();
    world_.poll_saves();
    if (world_.saved_commit() != saved_before) {
        players_.report_saved(world_.saved_commit());
    }

    const bool tick_due = now_ >= started_at_ + tick_duration * (tick_ + 1);
    if (tick_due) {
        tick();
    }
    follow_pause();
    editor_.advance(now_, static_cast<uint32_t>((now - started_at_) / tick_duration));
    answer_save_waiters();
    save_timer_.update(world_.next_commit() - 1, world_.saved_commit(), now);
    streamer_.pump(now_);
    map_stream_.pump(real_now_);
    parts_.link.flush();

    tick_times_.add(clock_now() - began);
    if (tick_due || world_time_.is_paused()) {
        tick_times_.end_tick(now);
    }
    if (events == events_per_service || save_waiters_.need_commit()) {
        return now;
    }
    const bool unsaved = world_.has_uncommitted() || clock_unsaved_;
    const bool idle = parts_.link.idle() && !editor_.is_busy() && !entities_.is_busy() && !unsaved && !stays_awake_ &&
                      !nature_.has_work_by(tick_ + ticks_per_tidy) && !mod_world_.has_work_within(ticks_per_tidy);
    const TimePoint next_tick = started_at_ + tick_duration * (tick_ + (idle && tick_due ? ticks_per_tidy : 1));
    return now + std::min(world_time_.is_paused() ? tick_duration : next_tick - now_, parts_.link.max_wait());
}

void Game::tick() {
    const uint32_t before = std::exchange(tick_, static_cast<uint32_t>((now_ - started_at_) / tick_duration));
    const auto every = [&](uint32_t ticks) { return tick_ / ticks != before / ticks; };
    stays_awake_ = false;
    mod_world_.edits.advance(now_);

    for (auto& [peer, player] : players_.all()) {
        tick_player(player);
    }
    players_.tell_news();
    snapshots_.send(players_, tick_);

    if (!editor_.pauses_nature()) {
        nature_.hold(editor_.held_flows());
        nature_.tick(tick_, now_);
    }
    tick_creatures(play_, now_);
    projectiles_.tick(play_, now_);
    entities_.tick(tick_, now_);
    events_.tell(TickEvent{});
    screens_.tick(now_);

    if (every(ticks_per_clock_save) && !players_.all().empty()) {
        send_time();
    }
    if (every(ticks_per_clock_save)) {
        mod_world_.calls.save_age();
    }
    if (every(ticks_per_commit)) {
        commit(every(ticks_per_position_save));
    }
    if (every(ticks_per_tidy)) {
        tidy();
    }
}

void Game::tick_player(Player& player) {
    const BlockPos feet = block_at(player.mover.body().position);
    if (std::exchange(player.loaded_around, feet) != feet || (tick_ + player.info.id) % ticks_per_load_request == 0) {
        world_.request_around(feet, now_);
        request_way_ahead(world_, player.mover.body(), now_);
    }
    advance_body(play_, player, now_);
    carry_mount(play_, player);
    if ((tick_ + player.info.id) % ticks_per_burial_check == 0) {
        free_if_stuck(play_, player, now_);
    }
    tick_combat(player, now_);
    overrides_.tell(player, now_);
    if (player.mode == GameMode::survival) {
        tick_health(play_, player, now_);
    }
    advance_actions(play_, player, now_);
    pick_up(play_, player, now_);
    tick_equipment(play_, player, now_);
    if (player.must_save || player.container) { // items never change without being saved
        tell_belongings(play_, player);
    }

    Viewer& viewer = streamer_.viewer(player.peer);
    viewer.follow(block_at(player.mover.body().position), player.mover.gaze(), lead_of(player.mover.body()));
    viewer.aim({player.mover.gaze().yaw, items()[player.combat.use ? player.combat.use->item : no_item].zoom}, now_);
    if (player.next_view && player.view_rate.take(now_)) {
        viewer.set_settings(*std::exchange(player.next_view, std::nullopt));
    }
    if (player.next_outfit && player.view_rate.take(now_)) {
        player.info.outfit = *std::exchange(player.next_outfit, std::nullopt);
        players_.tell_others(player, message::PlayersJoined{{player.info}, true});
    }
}

void Game::listen_to_events() {
    events_.follow<LeaveEvent>([this](const LeaveEvent& event) { release_mount(play_, event.player); });
    events_.follow<LoosenEvent>([this](const LoosenEvent& event) {
        if (settings_.mode == GameMode::survival) {
            entities_.drops().add_loot(event.pos, event.block, event.cause);
        }
    });
    events_.guard<BuryEvent>([this](const BuryEvent& event) {
        static const BlockState cube{.boxes = {Box{}}};
        return players_.would_trap_anyone(cube, event.pos) ? Outcome::body_in_the_way : Outcome::accepted;
    });
    // Release 1.0 did not mark a leaf that was put back into its own cell, but its history tells.
    events_.guard<WitherEvent>([this](const WitherEvent& event) {
        const Result<bool> placed = parts_.folder.store->history().was_placed_by_hand(event.pos);
        return placed && !*placed ? Outcome::accepted : Outcome::not_allowed;
    });
}

void Game::commit(bool with_positions) {
    if (with_positions) {
        entities_.save_moving();
    }
    players_.add_to(next_commit_, world_.next_commit(), with_positions);
    land_->add_to(next_commit_.claims);
    if (std::exchange(clock_unsaved_, false)) {
        next_commit_.clock = static_cast<int64_t>(time_of_day() * clock_units);
    }
    next_commit_ = world_.commit(std::move(next_commit_));
    save_waiters_.committed(world_.next_commit() - 1);
}

// Whoever waits gets a commit at once, between the parts of a tick, when all that belongs together is in it.
void Game::answer_save_waiters() {
    if (save_waiters_.need_commit()) {
        commit(false);
    }
    save_waiters_.answer(world_.saved_commit(), world_.save_error());
}

void Game::tidy() {
    events_.tell(FarChangeEvent{streamer_.tidy(now_)});
    entities_.tidy(now_);
    world_.tidy(now_);
    turn_away_slow_newcomers();
    turn_away_outdated_games();
    if (std::exchange(commands_changed_, false)) {
        tell_commands();
    }
}

void Game::turn_away_slow_newcomers() {
    for (const auto& [peer, newcomer] : newcomers_) {
        if (real_now_ - newcomer.connected_at > longest_join) {
            parts_.link.close(peer, CloseReason::too_slow, "the client connected and did not join in time");
        }
    }
}

void Game::send_time() {
    clock_unsaved_ = true;
    for (const auto& [peer, player] : players_.all()) {
        players_.send(player, Channel::world, message::Time{day_clock(), world_time_.is_paused()});
    }
}

Result<> Game::shut_down(TimePoint now) {
    now_ = world_time_.at(now);
    editor_.shut_down();
    while (!players_.all().empty()) {
        const PeerId peer = players_.all().begin()->first;
        events_.tell(LeaveEvent{players_.all().begin()->second});
        screens_.leave(players_.all().begin()->second);
        parts_.link.close(peer, CloseReason::shutting_down);
        entities_.stop_watching(peer);
        players_.remove(peer);
    }
    parts_.link.shut_down();
    parts_.link.flush();

    clock_unsaved_ = true;
    mod_world_.calls.save_age();
    commit(true);
    Result<> saved = parts_.folder.store->wait_until_saved(longest_last_save);
    world_.poll_saves();
    save_waiters_.answer(world_.saved_commit(), saved ? "" : saved.error().message);
    return saved;
}

GameStats Game::stats() const {
    return {.players = players_.all().size(),
            .tick_ms_p50 = tick_times_.percentile_ms(0.5),
            .tick_ms_p99 = tick_times_.percentile_ms(0.99),
            .resident_columns = world_.resident_count(),
            .cached_piece_bytes = streamer_.cached_bytes(),
            .jobs = jobs_->in_flight(),
            .save_delay_ms = to_milliseconds(save_timer_.delay(real_now_)),
            .save_error = world_.save_error()};
}

} // namespace farvox::server
