#include "client/bot/pickup.hpp"

#include "client/bot/conversions.hpp"
#include "client/bot/journey.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::bot {
namespace {

// The server's reach is half a block more.
constexpr double pickup_distance = 2;

// What was just thrown cannot be picked up for two seconds.
constexpr Seconds pickup_patience{3};

using DropFilter = std::function<bool(const Drop&)>;

// Of those that there is room for.
std::optional<Drop> nearest_drop(const Client& client, const DropFilter& wanted) {
    const auto distance = [&](const Drop& drop) {
        return glm::distance(feet_in(drop.cell), client.self().body().position);
    };
    const auto fits = [&](const Drop& drop) {
        std::vector<ItemStack> stacks = client.inventory();
        return add_items(stacks, drop.items, client.items()) != drop.items;
    };

    std::optional<Drop> nearest;
    for (const auto& [column, drops] : client.world().drops()) {
        for (const Drop& drop : drops) {
            if (wanted(drop) && (!nearest || distance(drop) < distance(*nearest)) && fits(drop)) {
                nearest = drop;
            }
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

void fetch(Driver& driver, const Drop& drop) {
    travel(driver, Travel::on_foot, {drop.cell, pickup_distance}, {});
    const auto is_same = [&](const Drop& other) { return other == drop; };
    driver.wait([&](Client& client) { return !nearest_drop(client, is_same); }, pickup_patience);
}

void fetch_all(Driver& driver, const DropFilter& wanted, bool skip_unreachable) {
    await_a_tick(driver);
    std::set<uint32_t> tried;
    const auto is_due = [&](const Drop& drop) { return wanted(drop) && !tried.contains(drop.id); };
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

void pick_up_below(Driver& driver, BlockPos dug) {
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
    const auto is_below = [&](const Drop& drop) {
        return drop.cell.x == dug.x && drop.cell.z == dug.z && drop.cell.y >= floor && drop.cell.y <= dug.y;
    };
    fetch_all(driver, is_below, false);
}

void pick_up_around(Driver& driver, double radius) {
    const glm::dvec3 centre = driver.with_client([](Client& client) { return client.self().body().position; });
    fetch_all(
        driver, [&](const Drop& drop) { return glm::distance(feet_in(drop.cell), centre) <= radius; }, true);
}

} // namespace farvox::bot
