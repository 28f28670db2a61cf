#include "client/simulation/simulation.hpp"

#include "client/bot/driver.hpp"

#include <algorithm>

namespace farvox::simulation {
namespace {

// The calendar at tick 0, for the history, bans and mods: the start of 2025.
constexpr server::UnixTime first_date = 1'735'689'600;

// A request reaches the server in one round, a job of its own is done in the next, and a commit in the third.
constexpr int rounds_for_an_answer = 3;
constexpr int rounds_for_a_command = 32;
constexpr int most_rounds = 100'000;

constexpr Duration longest_command = std::chrono::hours(1);

} // namespace

Result<std::unique_ptr<Simulation>> Simulation::start(const Setup& setup) {
    server::ServerSettings settings = FARVOX_TRY(read_settings(setup));
    log::set_level(settings.log_level);
    std::unique_ptr<Simulation> simulation(new Simulation(std::move(settings)));
    FARVOX_TRY(simulation->open(setup));
    return simulation;
}

Simulation::Simulation(server::ServerSettings settings)
    : settings_(std::move(settings)),
      lockstep_(
          {.folder = folder_->path(), .world_seed = *settings_.seed, .terrain = *settings_.terrain, .is_scratch = true},
          settings_.game) {
    lockstep_.network.quality.delay = {};
    lockstep_.before_step = [this] { begin_tick(); };
    lockstep_.after_step = [this] {
        if (recorder_) {
            recorder_->end_tick(lockstep_.game());
        }
    };
}

Simulation::~Simulation() {
    static_cast<void>(close()); // whoever cares for a recording has closed it
}

Result<> Simulation::open(const Setup& setup) {
    for (const auto& [name, text] : setup.settings) {
        setting_sources_.kept[name] = {text, name};
    }
    FARVOX_TRY(copy_mods(setup.mods, folder_->path()));
    FARVOX_TRY(lockstep_.open_world());
    server::sql::Database world =
        FARVOX_TRY(server::sql::Database::open(folder_->file("world.db"), server::sql::Access::write));
    FARVOX_TRY(world.run_script("PRAGMA synchronous = OFF"));
    digester_.emplace(world_.emplace(std::move(world)));
    backups_.emplace(*lockstep_.folder().store, server::UpkeepSettings{.backup_folder = "backups"}, [] {});
    FARVOX_TRY(start_game());
    FARVOX_TRY(start_mods());
    for (const server::ModStatus& mod : lockstep_.scripts().statuses()) {
        if (mod.state == server::ModStatus::State::failed) {
            return fail(ErrorCode::bad_input, "the mod {} does not run: {}", mod.name, mod.cause);
        }
    }
    settle();
    return {};
}

Result<> Simulation::close() {
    const std::scoped_lock lock(mutex_);
    Result<> recorded = stop_recording();
    end_game();
    bots_blocks_.reset();
    backups_.reset();
    digester_.reset();
    world_.reset();
    lockstep_.crash();
    folder_.reset();
    return recorded;
}

Result<> Simulation::check_open() const {
    return mods_run_ ? Result<>() : fail(ErrorCode::not_allowed, "the simulation is closed");
}

Result<> Simulation::start_game(server::DerivedContent derived) {
    lockstep_.settings.wall_clock = [this] { return first_date + tick() / ticks_per_second; };
    lockstep_.settings.keep = std::bind_front(&server::SettingSources::keep, &setting_sources_);
    FARVOX_TRY(lockstep_.start_game(std::move(derived)));
    commands_.emplace(lockstep_.game(), *backups_, folder_->file("audit.log"), [] {});
    return commands_->registry().add(live_settings_.emplace(lockstep_.game(), settings_, setting_sources_).command());
}

Result<> Simulation::start_mods() {
    const uint64_t seed = mix_bits(*settings_.seed) + static_cast<uint64_t>(tick());
    FARVOX_TRY(lockstep_.start_scripts(static_cast<int64_t>(seed)));
    server::Game& game = lockstep_.game();
    server::CommandRegistry& registry = commands_->registry();
    registry.on_change([] {}); // the list is told once, and not for each command
    lockstep_.scripts().serve_commands(&registry);
    registry.on_change([&game] { game.tell_commands(); });
    game.tell_commands();
    mods_run_ = true;

    game.events().follow<server::TickEvent>([this](const server::TickEvent& /*tick*/) { correct_bodies(); });
    return {};
}

// A server tells a bot of its body only in every other tick, which is too late for one that was pushed or moved.
void Simulation::correct_bodies() {
    server::Game& game = lockstep_.game();
    for (const Seat& seat : seats_) {
        const server::Player* player = seat.is_playing() ? game.play().players.find(seat.options.name) : nullptr;
        if (player != nullptr && player->mover.body() != seat.client->self().body()) {
            tell_body(game, *player);
        }
    }
}

void Simulation::end_game() {
    for (Seat& seat : seats_) {
        if (seat.client != nullptr && seat.client->joined()) {
            bots_blocks_ = seat.client->world().catalogue().blocks;
        }
        if (seat.bot) {
            seat.bot->close();
        }
        seat.client = nullptr;
    }
    if (std::exchange(mods_run_, false)) {
        commands_->registry().on_change([] {});
        lockstep_.scripts().serve_commands(nullptr);
    }
    commands_.reset();
    live_settings_.reset();
    lockstep_.end_game();
}

void Simulation::begin_tick() {
    backups_->deliver();
    lockstep_.serve_clients();
    for (Seat& seat : seats_) {
        if (seat.is_playing()) {
            seat.mouse.act(*seat.client, lockstep_.now());
        }
    }
    lockstep_.game().when_saved([](const Result<>& /*saved*/) {});
}

bool Simulation::settle(const std::function<bool()>& done) {
    for (int round = 0; round < most_rounds && !done(); ++round) {
        lockstep_.serve();
    }
    return done();
}

void Simulation::settle() {
    lockstep_.serve();
    for (int round = 0; round < rounds_for_an_answer; ++round) {
        tell_players(lockstep_.game());
        lockstep_.game().when_saved([](const Result<>& /*saved*/) {});
        lockstep_.serve();
    }
}

Seat& Simulation::seat_for(const bot::Options& options) {
    const auto found = std::ranges::find(seats_, options.name, [](const Seat& seat) { return seat.options.name; });
    Seat& seat = found != seats_.end() ? *found : seats_.emplace_back();
    seat.options = options;
    return seat;
}

Result<Seat*> Simulation::playing_seat_of(const bot::Bot& bot) {
    FARVOX_TRY(check_open());
    const auto found = std::ranges::find(seats_, &bot, [](const Seat& seat) { return seat.bot.get(); });
    if (found == seats_.end() || !found->is_playing()) {
        return fail(ErrorCode::bad_input, "{} does not play in this simulation", bot.name());
    }
    return &*found;
}

void Simulation::connect(Seat& seat, Outfit outfit) {
    client::ClientOptions options = bot::client_options(seat.options);
    options.outfit = outfit;
    options.is_level_with_server = true;
    options.on_message = [this, &seat](const ServerMessage& message) {
        if (recorder_ && followed_ == &seat) {
            recorder_->hear(message);
        }
    };
    if (seat.client != nullptr) {
        lockstep_.disconnect(*seat.client);
    }
    seat.client = &lockstep_.connect(lockstep::identity_of(seat.options.name), std::move(options));
    seat.mouse = Mouse();
}

// Throws, as a wait does, if the client was turned away.
void Simulation::hand_over(Seat& seat) {
    auto connection = std::make_unique<SeatConnection>(seat, lockstep_, mutex_);
    if (seat.bot) {
        bot::Driver& driver = bot::Driver::of(*seat.bot);
        driver.start_over(std::move(connection), seat.options);
        driver.with_client([](client::Client& /*client*/) {});
        return;
    }
    const auto clock = [this] { return began_ + tick() * tick_duration; };
    seat.bot = bot::Driver::make_bot(
        std::make_unique<bot::Driver>(std::move(connection), clock, "the simulation", seat.options));
}

bot::Bot& Simulation::join(bot::Options options) {
    const std::scoped_lock lock(mutex_);
    if (const Result<> open = check_open(); !open) {
        throw bot::Disconnected("no_answer", open.error().message);
    }
    bot::client_options(options); // checks them
    settle();
    if (lockstep_.game().play().players.find(options.name) != nullptr) {
        throw bot::JoinRefused("name_taken", fmt::format("{} plays in this simulation already", options.name));
    }
    Seat& seat = seat_for(options);
    connect(seat, {});
    settle([&] { return seat.has_arrived(); });
    settle();
    hand_over(seat);
    if (followed_ == &seat) {
        recorder_->cut_to(*seat.client);
    }
    return *seat.bot;
}

std::vector<bot::Bot*> Simulation::bots() {
    const std::scoped_lock lock(mutex_);
    std::vector<bot::Bot*> playing;
    for (const Seat& seat : seats_) {
        if (seat.is_playing()) {
            playing.push_back(seat.bot.get());
        }
    }
    return playing;
}

Result<std::string> Simulation::command(const std::string& line) {
    const std::scoped_lock lock(mutex_);
    FARVOX_TRY(check_open());
    lockstep_.serve();
    const auto answer = std::make_shared<std::optional<Result<std::string>>>();
    commands_->run_for_console({line.substr(line.starts_with('/') ? 1 : 0)},
                               [answer](const Result<std::string>& reply) { answer->emplace(reply); });
    int rounds = 0;
    settle([&] { return answer->has_value() || ++rounds > rounds_for_a_command; });
    if (!lockstep_.run_until([&] { return answer->has_value(); }, longest_command)) {
        return fail("\"{}\" was not done within an hour of the simulation's time", line);
    }
    settle();
    return answer->value();
}

Result<> Simulation::step(int64_t ticks) {
    const std::scoped_lock lock(mutex_);
    FARVOX_TRY(check_open());
    for (; ticks > 0; --ticks) {
        lockstep_.step();
    }
    return {};
}

int64_t Simulation::tick() {
    const std::scoped_lock lock(mutex_);
    return (lockstep_.now() - began_) / tick_duration;
}

Result<> Simulation::hold_buttons(const bot::Bot& bot, Buttons buttons) {
    const std::scoped_lock lock(mutex_);
    Seat* seat = FARVOX_TRY(playing_seat_of(bot));
    seat->mouse.hold(buttons);
    return {};
}

Result<uint64_t> Simulation::digest() {
    const std::scoped_lock lock(mutex_);
    FARVOX_TRY(check_open());
    return digester_->digest(lockstep_.game());
}

Result<> Simulation::record(const Path& file, const bot::Bot& followed) {
    const std::scoped_lock lock(mutex_);
    const Seat* seat = FARVOX_TRY(playing_seat_of(followed));
    FARVOX_TRY(stop_recording());
    recorder_ = FARVOX_TRY(Recorder::create(file, lockstep_.game()));
    recorder_->cut_to(*seat->client);
    followed_ = seat;
    return {};
}

Result<> Simulation::stop_recording() {
    const std::scoped_lock lock(mutex_);
    followed_ = nullptr;
    const std::unique_ptr<Recorder> recorder = std::move(recorder_);
    return recorder ? recorder->finish() : Result<>();
}

} // namespace farvox::simulation
