#include "client/simulation/playback.hpp"

#include "client/lockstep/lockstep.hpp"
#include "client/simulation/setup.hpp"
#include "common/asset/installed.hpp"
#include "common/base/text.hpp"
#include "common/sim/aiming.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "protocol/net/enet_transport.hpp"
#include "server/admin/parsing/values.hpp"
#include "server/game/content_checks.hpp"

#include <algorithm>

namespace farvox::simulation {
namespace {

using server::Player;

// The first tick is shown at once, and stands while the watcher's game draws the ground.
constexpr uint32_t ticks_of_first_picture = 2 * ticks_per_second;

constexpr double camera_distance = 5;
constexpr double camera_clearance = 0.5; // from a wall behind it
constexpr double camera_rise = 0.4;      // above the bot's eyes, so that the crosshair is not on its head

// No entity of a recording has it: ids count up from 1, and wild ones start here.
constexpr EntityId camera_id = server::first_wild_id - 1;

constexpr Mount camera_mount{.shape = {1.0 / 16, 2.0 / 16, 1.0 / 16, 1.0 / 16}, .is_passenger = true};

constexpr std::string_view playback_help =
    "Turn to circle the bot, or sneak to fly freely. The commands are /follow, /pause and /speed 1 to 16.";
constexpr std::string_view speed_command = "speed";
constexpr int32_t fastest_playback = 16;

} // namespace

Result<std::unique_ptr<Playback>> Playback::start(const Path& file, const std::vector<Path>& mods, uint16_t port) {
    RecordingReader reader = FARVOX_TRY(RecordingReader::open(file));
    std::unique_ptr<Playback> playback(new Playback(std::move(reader)));
    FARVOX_TRY(playback->open(mods, port));
    return playback;
}

Playback::~Playback() {
    if (game_) {
        static_cast<void>(game_->shut_down(clock_now())); // it tells the watcher; the world is thrown away
    }
}

Result<> Playback::open(const std::vector<Path>& mods, uint16_t port) {
    const RecordingHeader& header = reader_.header();
    FARVOX_TRY(copy_mods(mods, folder_.path()));
    world_ = FARVOX_TRY(
        server::WorldFolder::open(folder_.path(), header.seed, header.terrain, {.check = server::check_game_content}));
    FARVOX_TRY(world_->store->give_up_durability());
    if (RecordingHeader::of(*world_).content != header.content) {
        return fail(ErrorCode::bad_input, "the recording needs the version of Farvox that made it, and {}",
                    header.mods.empty() ? "no mods" : "these mods: " + header.mods);
    }

    std::unique_ptr<Transport> transport = FARVOX_TRY(listen_enet({loopback_ip, port}, 1));
    link_ = std::make_unique<ServerLink>(std::move(transport), lockstep::identity_of("a recording"), 1);
    if (!waiter_ || !waiter_->watch(link_->wait_handle(), 0)) {
        return fail(ErrorCode::io, "cannot wait for the network");
    }
    workers_ = make_worker_pool();

    server::GameSettings settings;
    settings.max_players = 1;
    settings.moderation.default_role = server::Role::visitor;
    settings.motd = playback_help;
    settings.records_history = false;
    settings.has_wildlife = false;
    settings.installed_catalogue = read_installed_catalogue();
    game_ = FARVOX_TRY(
        server::Game::start({*world_, *link_, *workers_, [this] { waiter_->wake(); }}, settings, clock_now()));
    game_->set_command_handler(this);
    return {};
}

Result<bool> Playback::serve(Duration duration) {
    for (const TimePoint end = clock_now() + duration; clock_now() < end;) {
        const TimePoint due = game_->service(clock_now());
        server::Players::ByPeer& players = game_->play().players.all();
        if (players.empty() && watched_ticks_ > 0) {
            return false;
        }
        const uint32_t ticks = game_->tick_number() - std::exchange(served_tick_, game_->tick_number());
        if (!players.empty() && players.begin()->second.has_welcome) {
            for (uint32_t left = std::min<uint32_t>(ticks, ticks_per_second); left > 0; --left) {
                FARVOX_TRY(tick(players.begin()->second));
            }
            link_->flush();
        }
        waiter_->wait(std::min(due, end) - clock_now());
    }
    return true;
}

// So they fly through blocks, and nothing frees them from one that the camera has brought them into.
void Playback::make_spectator(Player& watcher) {
    game_->play().players.set_spectating(watcher, true);
    game_->overrides().set(watcher, server::Overrides::by_staff, server::Overrides::Setting::spectating,
                           block_at(watcher.mover.body().position));
}

Result<> Playback::tick(Player& watcher) {
    const bool stands = is_paused_ || is_over_ || (watched_ticks_ > 0 && watched_ticks_ < ticks_of_first_picture);
    if (++watched_ticks_ == 1) {
        make_spectator(watcher);
    }
    for (int32_t left = stands ? 0 : speed_; left > 0 && !is_over_; --left) {
        clock_ = clock_.after(tick_duration);
        FARVOX_TRY(play_tick(watcher));
    }
    carry(watcher);
    send(watcher, message::Time{clock_});
    send(watcher, message::Snapshot{.next_input = watcher.mover.next_input(),
                                    .body = watcher.mover.body(),
                                    .players = players_.players,
                                    .teleports = watcher.mover.teleports()});
    return {};
}

Result<> Playback::play_tick(Player& watcher) {
    const std::optional<std::vector<Bytes>> messages = FARVOX_TRY(reader_.next_tick());
    if (!messages) {
        is_over_ = true;
        send(watcher, message::Chat{"", "The recording ends here."});
        return {};
    }
    for (const Bytes& bytes : *messages) {
        ServerMessage message = FARVOX_TRY(decode_server_message(bytes));
        FARVOX_TRY(show(watcher, std::move(message)));
    }
    return {};
}

// A file may come from anyone, so it says nothing to the game that a Recorder would not.
Result<> Playback::show(Player& watcher, ServerMessage message) {
    if (const auto* piece = std::get_if<message::Piece>(&message)) {
        return replace_chunk(*piece);
    }
    if (const auto* time = std::get_if<message::Time>(&message)) {
        clock_ = time->clock;
    } else if (const auto* snapshot = std::get_if<message::Snapshot>(&message)) {
        players_ = *snapshot;
    } else if (is_seen_or_heard(message) || std::holds_alternative<message::PlayersJoined>(message) ||
               std::holds_alternative<message::PlayerLeft>(message)) {
        send(watcher, std::move(message));
    }
    return {};
}

Result<> Playback::replace_chunk(const message::Piece& piece) {
    server::World& world = game_->play().world;
    if (piece.key.is_column() || piece.key.column.level != 0 || !in_world(piece.key.chunk())) {
        return fail(ErrorCode::damaged, "the recording is damaged: it has a chunk outside the world");
    }
    const ChunkKey key = piece.key.chunk();
    const Chunk chunk = FARVOX_TRY(decode_chunk(piece.data, world.registry().size()));
    FARVOX_TRY(world.load_now(key, game_->now()));
    std::vector<CellEdit> edits;
    for (int cell = 0; cell < chunk_volume; ++cell) {
        const LocalPos local = LocalPos::from_index(cell);
        if (const StateId state = chunk.at(local); world.block(key.block(local)) != state) {
            edits.push_back({static_cast<uint16_t>(cell), state});
        }
    }
    if (world.check_writable(key) == Outcome::accepted) {
        world.edit(key, edits, {.at_rest = true});
    }
    return {};
}

// The camera is an entity with nothing to draw, and the watcher its passenger: the game then moves their eyes as
// smoothly as it does the bot, and in step with it.
void Playback::carry(Player& watcher) {
    const server::Entity camera{.body = {.position = camera_for(watcher)}};
    if (has_boarded_ && !watcher.mover.body().riding) {
        follows_ = has_boarded_ = false;
        send(watcher, message::Entities{.hidden = {camera_id}});
    }
    if (!follows_ || players_.players.empty() || !server::is_in_world(camera.body.position)) {
        return;
    }
    if (!std::exchange(has_boarded_, true)) {
        watcher.mover.ride(camera, camera_mount);
        send(watcher, message::Ride{camera_id, camera_mount});
    }
    watcher.mover.carry_along(camera.body);
    EntityState shown{camera_id, game_->entities().drop_kind(), camera.pose(), true};
    shown.passenger = Rider{watcher.info.id};
    send(watcher, message::Entities{.shown = {shown}});
}

glm::dvec3 Playback::camera_for(const Player& watcher) const {
    const glm::dvec3 above = players_.body.position + glm::dvec3(0, player_shape.eye_height + camera_rise, 0);
    const glm::dvec3 back = -watcher.mover.gaze().direction();
    const bool is_roofed = raycast_solid(game_->play().world, players_.body.eye(), {0, 1, 0}, camera_rise).has_value();
    const glm::dvec3 pivot = is_roofed ? players_.body.eye() : above;
    const std::optional<RayHit> wall = raycast_solid(game_->play().world, pivot, back, camera_distance);
    return pivot + back * std::max((wall ? wall->distance : camera_distance) - camera_clearance, 0.0);
}

void Playback::send(const Player& watcher, ServerMessage message) {
    move_to_tick(message, game_->tick_number());
    const bool is_motion = std::holds_alternative<message::Snapshot>(message);
    game_->play().players.send(watcher, is_motion ? Channel::motion : Channel::world, message);
}

void Playback::run_for(const server::OnlinePlayer& /*player*/, const std::string& line, const Reply& reply) {
    if (trim(line) == "pause") {
        is_paused_ = !is_paused_;
        reply(std::string(is_paused_ ? "paused" : "playing"));
    } else if (trim(line).starts_with(speed_command)) {
        const auto speed = server::parse_integer(trim(trim(line).substr(speed_command.size())), 1, fastest_playback);
        speed_ = speed ? *speed : speed_;
        reply(speed ? Result<std::string>(fmt::format("playing at {} times real time", speed_)) : speed.error());
    } else if (trim(line) == "follow") {
        follows_ = true;
        reply(std::string("following"));
    } else {
        reply(std::string(playback_help));
    }
}

} // namespace farvox::simulation
