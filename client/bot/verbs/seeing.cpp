// The verbs that read the bot's copy of the world. Long searches run on a snapshot, so the network never waits.

#include "client/bot/actions/pickup.hpp"
#include "client/bot/actions/state_pattern.hpp"
#include "client/bot/conversions.hpp"
#include "client/bot/driver.hpp"
#include "client/bot/limits.hpp"
#include "client/bot/surroundings.hpp"
#include "common/base/text.hpp"
#include "common/navigation/ground.hpp"
#include "common/sim/raycast.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::bot {
namespace {

Surroundings snapshot(Driver& driver) {
    return driver.with_client([](Client& client) { return Surroundings(client.world()); });
}

bool is_plain(const BlockState& state) {
    return state.is_opaque_cube() && state.tint == Tint::none && state.light == Rgb{} && !state.is_usable() &&
           state.harm == 0;
}

} // namespace

Point Bot::position() const {
    return driver_->with_client([](Client& client) { return to_point(client.self().body().position); });
}

Cell Bot::block_position() const {
    return driver_->with_client([](Client& client) { return to_cell(block_at(client.self().body().position)); });
}

bool Bot::on_ground() const {
    return driver_->with_client([](Client& client) { return client.self().body().on_ground; });
}

double Bot::yaw() const {
    return driver_->with_client([](Client& client) { return client.self().input().gaze.yaw_degrees(); });
}

double Bot::pitch() const {
    return driver_->with_client([](Client& client) { return client.self().input().gaze.pitch_degrees(); });
}

Point Bot::velocity() const {
    return driver_->with_client([](Client& client) { return to_point(client.self().body().velocity); });
}

std::optional<std::string> Bot::block(Cell cell) const {
    return driver_->with_client([&](Client& client) {
        const BlockState* found = state_at(client.world(), cell);
        return found != nullptr ? std::optional(found->name) : std::nullopt;
    });
}

std::optional<std::string> Bot::state(Cell cell) const {
    return driver_->with_client([&](Client& client) {
        const BlockState* found = state_at(client.world(), cell);
        return found != nullptr ? std::optional(found->text) : std::nullopt;
    });
}

std::optional<std::string> Bot::sign(Cell cell) const {
    return driver_->with_client([&](Client& client) -> std::optional<std::string> {
        const BlockState* found = state_at(client.world(), cell);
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

std::vector<Dropped> Bot::drops() const {
    std::vector<Dropped> drops;
    const glm::dvec3 feet = driver_->with_client([&](Client& client) {
        for (const LyingDrop& drop : drops_near(client)) {
            drops.push_back({to_cell(drop.cell), client.items()[drop.items.item].name, drop.items.count});
        }
        return client.self().body().position;
    });
    std::ranges::sort(drops, {},
                      [&](const Dropped& drop) { return glm::distance(feet_in(to_block(drop.cell)), feet); });
    return drops;
}

double Bot::time_of_day() const {
    return driver_->with_client([&](Client& client) { return client.time_of_day(driver_->now()); });
}

std::optional<Cell> Bot::surface(int32_t x, int32_t z) const {
    const BlockPos pos{x, 0, z};
    const ColumnPtr column =
        driver_->with_client([&](Client& client) { return client.world().column(column_of(pos)); });
    if (!column || !in_world(pos)) {
        return std::nullopt;
    }
    return Cell{x, column->record->sky_height[local_of(pos).column_index()] + 1, z};
}

std::optional<Cell> Bot::ground(int32_t x, int32_t z) const {
    const Surroundings world = snapshot(*driver_);
    if (!in_world(BlockPos{x, 0, z}) || !navigation::is_column_loaded(world, x, z)) {
        return std::nullopt;
    }
    const std::optional<navigation::Waypoint> found = navigation::find_ground_near(world, {}, x, z);
    return found ? std::optional(to_cell(block_at(found->feet))) : std::nullopt;
}

Blocks Bot::blocks(Cell corner, Cell opposite) const {
    const BlockPos first = to_block_in_world(corner);
    const BlockPos second = to_block_in_world(opposite);
    const BlockPos low{std::min(first.x, second.x), std::min(first.y, second.y), std::min(first.z, second.z)};
    const BlockPos high{std::max(first.x, second.x), std::max(first.y, second.y), std::max(first.z, second.z)};
    const glm::dvec3 size = corner_of(high) - corner_of(low) + 1.0;
    check_range("the number of cells in a box", size.x * size.y * size.z, 1, limits::box_cells);

    Blocks box{to_cell(low), {static_cast<size_t>(size.x), static_cast<size_t>(size.y), static_cast<size_t>(size.z)}};
    box.states.assign(box.shape[0] * box.shape[1] * box.shape[2], Blocks::not_loaded);
    snapshot(*driver_).copy_box(low, high, box.states);
    return box;
}

std::vector<BlockKind> Bot::palette() const {
    const RegistryPtr blocks = driver_->with_client([](Client& client) { return client.world().catalogue().blocks; });
    std::vector<BlockKind> kinds;
    for (const BlockState& state : blocks->states()) {
        const Colour colour{state.colour.r, state.colour.g, state.colour.b};
        kinds.push_back({state.name, state.text, colour, state.solid, state.placeable, is_plain(state)});
    }
    return kinds;
}

std::vector<Cell> Bot::find(const std::string& block, int32_t radius, size_t limit) const {
    check_range("a radius", radius, 0, limits::max_view_blocks);
    check_range("a limit", static_cast<double>(limit), 1, limits::found_cells);

    const Surroundings world = snapshot(*driver_);
    const std::vector<bool> wanted = states_matching(world.registry(), block);
    std::vector<Cell> cells;
    for (const BlockPos pos : world.find(wanted, to_block(block_position()), radius, limit)) {
        cells.push_back(to_cell(pos));
    }
    return cells;
}

std::optional<Hit> Bot::raycast(std::optional<Point> direction, std::optional<Point> origin, double distance) const {
    check_range("a distance", distance, 0, limits::max_view_blocks);
    if (direction && glm::length(to_vector(*direction)) == 0) {
        throw std::invalid_argument("a ray needs a direction that is not (0, 0, 0)");
    }
    return driver_->with_client([&](Client& client) -> std::optional<Hit> {
        const glm::dvec3 from = origin ? to_vector(*origin) : client.self().body().eye();
        const glm::dvec3 along = direction ? to_vector(*direction) : client.self().input().gaze.direction();
        const std::optional<RayHit> hit = farvox::raycast(client.world(), from, glm::normalize(along), distance);
        if (!hit) {
            return std::nullopt;
        }
        return Hit{to_cell(hit->block), client.world().registry()[hit->state].name,
                   to_cell(hit->block.beside(hit->face)), to_point(hit->point), hit->distance};
    });
}

} // namespace farvox::bot
