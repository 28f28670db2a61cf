#include "client/bot/bot.hpp"

#include "client/bot/driver.hpp"

#include <cmath>
#include <numbers>

namespace farvox::bot {
namespace {

constexpr double arrival_blocks = 0.3;
constexpr double braking_blocks = 1.5;
constexpr double resting_speed = 0.2; // Blocks a second.

BlockPos to_block(Cell cell) {
    return {cell.x, cell.y, cell.z};
}

Cell to_cell(BlockPos pos) {
    return {pos.x, pos.y, pos.z};
}

Point to_point(const glm::dvec3& point) {
    return {point.x, point.y, point.z};
}

std::string text_of(Cell cell) {
    return fmt::format("({}, {}, {})", cell.x, cell.y, cell.z);
}

// Null where nothing is loaded.
const BlockState* state_at(const Client& client, Cell cell) {
    const std::optional<StateId> id = in_world(to_block(cell)) ? client.world().block(to_block(cell)) : std::nullopt;
    return id ? &client.world().registry()[*id] : nullptr;
}

void check_finite(double first, double second) {
    if (!std::isfinite(first) || !std::isfinite(second)) {
        throw std::invalid_argument(fmt::format("expected finite numbers, not {} and {}", first, second));
    }
}

int8_t to_axis(double share) {
    return static_cast<int8_t>(std::lround(std::clamp(share, -1.0, 1.0) * Input::full));
}

// Answers are not events: the verbs return them.
std::optional<Event> to_event(const ClientEvent& happened, const Client& client) {
    if (const auto* chat = std::get_if<event::Chat>(&happened)) {
        return Event{.kind = Event::Kind::chat, .player = chat->from, .text = chat->text};
    }
    if (const auto* joined = std::get_if<event::Joined>(&happened)) {
        return Event{.kind = Event::Kind::join, .player = joined->player.name};
    }
    if (const auto* left = std::get_if<event::Left>(&happened)) {
        return Event{.kind = Event::Kind::leave, .player = left->player.name};
    }
    if (const auto* changed = std::get_if<event::BlockChanged>(&happened)) {
        const std::string& state = client.world().registry()[changed->after].text;
        return Event{.kind = Event::Kind::block, .text = state, .position = to_cell(changed->pos)};
    }
    return std::nullopt;
}

// Sets the input for the next step of a walk. True once the bot rests at the target.
bool steer_toward(Client& client, Cell target) {
    const Body& body = client.self().body();
    const glm::dvec3 way = feet_in(to_block(target)) - body.position;
    const double distance = std::hypot(way.x, way.z);
    const bool resting = std::hypot(body.velocity.x, body.velocity.z) < resting_speed;
    const bool was_pushing = client.self().input().forward != 0;

    Input input = client.self().input().idle();
    if (distance > arrival_blocks) {
        input.gaze = Gaze::from_degrees(std::atan2(way.x, -way.z) * 180 / std::numbers::pi, 0);
        input.forward = to_axis(distance / braking_blocks);

        const BlockPos ahead = block_at(body.position + input.gaze.direction() * (2 * body_half_width));
        const BlockState* obstacle = state_at(client, to_cell(ahead));
        const bool in_the_way = obstacle != nullptr && obstacle->solid && distance > 2 * body_half_width;
        input.jump = body.swimming || (was_pushing && in_the_way);
    }
    client.set_input(input);
    return distance <= arrival_blocks && resting;
}

} // namespace

Bot::Bot(const std::string& address, Options options)
    : driver_(std::make_unique<Driver>(address, std::move(options))) {}

Bot::~Bot() = default;

void Bot::close() {
    driver_->close();
}

const std::string& Bot::name() const {
    return driver_->options().name;
}

const std::string& Bot::public_key() const {
    return driver_->public_key();
}

Point Bot::position() const {
    return driver_->with_client([](Client& client) { return to_point(client.self().body().position); });
}

Cell Bot::block_position() const {
    return driver_->with_client([](Client& client) { return to_cell(block_at(client.self().body().position)); });
}

bool Bot::on_ground() const {
    return driver_->with_client([](Client& client) { return client.self().body().on_ground; });
}

std::optional<std::string> Bot::block(Cell cell) const {
    return driver_->with_client([&](Client& client) {
        const BlockState* found = state_at(client, cell);
        return found != nullptr ? std::optional(found->name) : std::nullopt;
    });
}

std::optional<std::string> Bot::state(Cell cell) const {
    return driver_->with_client([&](Client& client) {
        const BlockState* found = state_at(client, cell);
        return found != nullptr ? std::optional(found->text) : std::nullopt;
    });
}

std::optional<std::string> Bot::sign(Cell cell) const {
    return driver_->with_client([&](Client& client) -> std::optional<std::string> {
        const BlockState* found = state_at(client, cell);
        if (found == nullptr || !found->holds_text) {
            return std::nullopt;
        }
        const auto written = client.world().signs().find(to_block(cell));
        return written != client.world().signs().end() ? written->second : "";
    });
}

std::vector<Player> Bot::players() const {
    std::vector<Player> players;
    for (const OtherPlayer& other : driver_->with_client([](Client& client) { return client.others().latest(); })) {
        const auto position = other.pose ? std::optional(to_point(other.pose->position)) : std::nullopt;
        players.push_back({other.info.name, other.info.is_bot, position});
    }
    return players;
}

double Bot::time_of_day() const {
    return driver_->with_client([](Client& client) { return client.time_of_day(clock_now()); });
}

Stats Bot::stats() const {
    return driver_->with_client([](Client& client) {
        const LinkStats link = client.link_stats();
        return Stats{.round_trip_ms = link.round_trip_ms,
                     .bytes_sent = link.bytes_sent,
                     .bytes_received = link.bytes_received,
                     .columns = client.world().columns().size(),
                     .corrections = client.self().corrections()};
    });
}

std::vector<Event> Bot::events(Seconds timeout) {
    std::vector<Event> events;
    const auto collect = [&](Client& client) {
        for (const ClientEvent& happened : client.take_events()) {
            if (std::optional<Event> event = to_event(happened, client)) {
                events.push_back(std::move(*event));
            }
        }
        return !events.empty();
    };
    driver_->wait(collect, timeout);
    return events;
}

void Bot::wait_for(Cell cell, Timeout timeout) {
    if (!in_world(to_block(cell))) {
        throw std::invalid_argument(text_of(cell) + " is outside the world, and will never be loaded");
    }
    driver_->require([&](Client& client) { return state_at(client, cell) != nullptr; }, timeout,
                     text_of(cell) + " to load; it must be within the bot's view");
}

void Bot::wait_for_view(Timeout timeout) {
    driver_->require([](Client& client) { return client.progress().complete(); }, timeout, "the whole view to load");
}

void Bot::wait_saved(Timeout timeout) {
    driver_->require([](Client& client) { return client.all_saved(); }, timeout, "the server to save the edits");
}

void Bot::place(Cell cell, const std::string& state) {
    const std::string what = fmt::format("place {} at {}", state, text_of(cell));
    driver_->request(Driver::RequestKind::edit, what, [&](Client& client) {
        const Result<StateId> id = client.world().registry().parse(state);
        if (!id) {
            throw Refused(name_of(Outcome::bad_block), fmt::format("cannot {}: {}", what, id.error().message));
        }
        return client.set_block(to_block(cell), *id);
    });
}

void Bot::dig(Cell cell) {
    driver_->request(Driver::RequestKind::edit, "dig at " + text_of(cell),
                     [&](Client& client) { return client.set_block(to_block(cell), air); });
}

void Bot::write_sign(Cell cell, const std::string& text) {
    driver_->request(Driver::RequestKind::edit, "write on a sign at " + text_of(cell),
                     [&](Client& client) { return client.write_sign(to_block(cell), text); });
}

void Bot::say(const std::string& text) {
    driver_->request(Driver::RequestKind::chat, "say that", [&](Client& client) { return client.say(text); });
}

std::string Bot::command(const std::string& text) {
    const std::string line = text.substr(text.starts_with('/') ? 1 : 0);
    return driver_->request(Driver::RequestKind::chat, "run the command",
                            [&](Client& client) { return client.command(line); });
}

void Bot::look(double yaw_degrees, double pitch_degrees) {
    check_finite(yaw_degrees, pitch_degrees);
    driver_->with_client([&](Client& client) {
        Input input = client.self().input();
        input.gaze = Gaze::from_degrees(yaw_degrees, pitch_degrees);
        client.set_input(input);
    });
}

void Bot::control(const Controls& controls) {
    check_finite(controls.forward, controls.right);
    driver_->with_client([&](Client& client) {
        client.set_input({.forward = to_axis(controls.forward),
                          .right = to_axis(controls.right),
                          .gaze = client.self().input().gaze,
                          .jump = controls.jump,
                          .sneak = controls.sneak,
                          .sprint = controls.sprint,
                          .fly = controls.fly});
    });
}

void Bot::walk(Cell cell, Timeout timeout) {
    try {
        driver_->require([&](Client& client) { return steer_toward(client, cell); }, timeout,
                         "the walk to " + text_of(cell) + " to end; something may be in the way");
    } catch (...) {
        driver_->with_client([](Client& client) { client.set_input(client.self().input().idle()); });
        throw;
    }
}

} // namespace farvox::bot
