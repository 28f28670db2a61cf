#include "client/bot/actions/pickup.hpp"

#include "client/bot/conversions.hpp"
#include "client/bot/travel/travel.hpp"
#include "common/sim/open_cells.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::bot {
namespace {

constexpr double servers_reach = 2.5;
constexpr double pickup_distance = servers_reach - 0.5;

// What was just thrown cannot be picked up for two seconds.
constexpr Seconds pickup_patience{3};

// What is thrown on level ground, or into water, lies still within this time.
constexpr Seconds flight_patience{4};

using DropFilter = std::function<bool(const LyingDrop&)>;

// Up out of what was built over it or carries it, and down to the ground, a liquid, or what is not loaded.
BlockPos resting_cell(const BlockSource& world, BlockPos cell) {
    const auto bears = [&](BlockPos pos) {
        const BlockState* state = state_at(world, to_cell(pos));
        return state == nullptr || state->solid || state->shape == Shape::liquid;
    };
    while (world.block(cell) && bears(cell)) {
        ++cell.y;
    }
    while (!bears(cell.beside(Face::down))) {
        --cell.y;
    }
    return cell;
}

// Of those that there is room for.
std::optional<LyingDrop> nearest_drop(const Client& client, const DropFilter& wanted) {
    const auto distance = [&](const LyingDrop& drop) {
        return glm::distance(feet_in(drop.cell), client.self().body().position);
    };
    const auto fits = [&](const LyingDrop& drop) {
        std::vector<ItemStack> stacks = client.inventory();
        return add_items(stacks, drop.items, client.items()) != drop.items;
    };

    std::optional<LyingDrop> nearest;
    for (const LyingDrop& drop : drops_near(client)) {
        if (wanted(drop) && (!nearest || distance(drop) < distance(*nearest)) && fits(drop)) {
            nearest = drop;
        }
    }
    return nearest;
}

// Drops are moved, picked up and reported once a tick, so the news of a dig is whole after the next full one.
void await_a_tick(Driver& driver) {
    const uint64_t seen = driver.with_client([](Client& client) { return client.self().snapshots(); });
    driver.require([&](Client& client) { return client.self().snapshots() >= seen + 2; },
                   driver.deadline({}, "the server's next tick"));
}

void fetch(Driver& driver, const LyingDrop& drop) {
    const auto is_behind_no_wall = [cell = drop.cell](const BlockSource& world, const auto& place) {
        return OpenCells(world, {place.feet}).reaches(cell);
    };
    travel(driver, {.goal = {.cell = drop.cell, .within = pickup_distance, .accepts = is_behind_no_wall}});
    const auto is_same = [&](const LyingDrop& other) { return other.id == drop.id && other.items == drop.items; };
    driver.wait([&](Client& client) { return !nearest_drop(client, is_same); }, pickup_patience);
}

void fetch_all(Driver& driver, const DropFilter& wanted, bool skip_unreachable) {
    std::set<EntityId> tried;
    const auto is_due = [&](const LyingDrop& drop) { return wanted(drop) && !tried.contains(drop.id); };
    while (const auto drop = driver.with_client([&](Client& client) { return nearest_drop(client, is_due); })) {
        tried.insert(drop->id);
        try {
            fetch(driver, *drop);
        } catch (const NoPath& failure) {
            if (!skip_unreachable || !is_unreachable(failure)) {
                throw;
            }
        }
    }
}

} // namespace

std::vector<LyingDrop> drops_near(const Client& client) {
    std::vector<LyingDrop> drops;
    for (const EntityState& drop : client.entities().drops()) {
        const BlockPos cell = cell_of_drop(drop.pose.position);
        drops.push_back({drop.id, drop.moving ? resting_cell(client.world(), cell) : cell, drop.items, drop.moving});
    }
    return drops;
}

// Loot falls straight, so where it will lie is known while it still falls.
void pick_up_below(Driver& driver, BlockPos dug) {
    await_a_tick(driver);
    const int32_t floor = driver.with_client([&](Client& client) {
        const auto is_open = [&](int32_t y) {
            const BlockState* state = state_at(client.world(), {dug.x, y, dug.z});
            return state != nullptr && !state->solid;
        };
        int32_t y = dug.y;
        while (is_open(y - 1)) {
            --y;
        }
        return y;
    });
    const auto is_below = [&](const LyingDrop& drop) {
        return drop.cell.x == dug.x && drop.cell.z == dug.z && drop.cell.y >= floor && drop.cell.y <= dug.y;
    };
    fetch_all(driver, is_below, false);
}

void await_loot(Driver& driver, BlockPos dug) {
    await_a_tick(driver);
    driver.wait(
        [&](Client& client) {
            return !nearest_drop(client, [&](const LyingDrop& drop) {
                return drop.moving && drop.cell.x == dug.x && drop.cell.z == dug.z &&
                       glm::distance(corner_of(drop.cell) + 0.5, client.self().body().centre()) <= servers_reach;
            });
        },
        flight_patience);
}

Items gains_between(const Items& before, const Items& after) {
    Items gained;
    for (const auto& [item, count] : after) {
        if (const int more = count - (before.contains(item) ? before.at(item) : 0); more > 0) {
            gained[item] = more;
        }
    }
    return gained;
}

void pick_up_around(Driver& driver, double radius) {
    const glm::dvec3 centre = driver.with_client([](Client& client) { return client.self().body().position; });
    const auto is_near = [&](const LyingDrop& drop) { return glm::distance(feet_in(drop.cell), centre) <= radius; };
    const auto is_in_flight = [&](const LyingDrop& drop) { return drop.moving && is_near(drop); };
    await_a_tick(driver);
    driver.wait([&](Client& client) { return !nearest_drop(client, is_in_flight); }, flight_patience);
    fetch_all(driver, is_near, true);
}

} // namespace farvox::bot
