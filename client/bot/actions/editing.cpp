#include "client/bot/actions/editing.hpp"

#include "client/bot/conversions.hpp"

#include <algorithm>
#include <array>

namespace farvox::bot {
namespace {

struct ToolChoice {
    Slot slot = 0;
    Duration time{};
};

// One that gets the block's drop if there is one, and of those the fastest. What is held wins a tie.
ToolChoice best_tool(const Client& client, Cell cell) {
    ToolChoice best{client.held_slot()};
    const BlockState* block = state_at(client.world(), cell);
    if (block == nullptr || client.welcome().mode != GameMode::survival) {
        return best;
    }
    const auto drawback = [&](Slot slot) {
        const ItemStack tool = client.inventory()[slot];
        return std::pair(!can_harvest(*block, client.items()[tool.item]), dig_time(*block, tool, client.items()));
    };
    for (Slot slot = 0; slot < inventory_slots; ++slot) {
        best.slot = drawback(slot) < drawback(best.slot) ? slot : best.slot;
    }
    best.time = drawback(best.slot).second;
    return best;
}

} // namespace

Duration time_to_dig(const Client& client, Cell cell) {
    return best_tool(client, cell).time;
}

RequestId send_edit(Client& client, Cell cell, StateId state) {
    if (const Slot tool = state == air ? best_tool(client, cell).slot : client.held_slot();
        tool != client.held_slot()) {
        client.hold(tool);
    }
    return client.set_block(to_block(cell), state);
}

std::string describe_edit(const Edit& edit) {
    return fmt::format("{} at {}", edit.block == "air" ? "dig" : "place " + edit.block, text_of(edit.cell));
}

StateId parse_block(const BlockRegistry& blocks, const Edit& edit) {
    const Result<StateId> id = blocks.parse(edit.block);
    if (!id) {
        throw refusal(Outcome::bad_block, describe_edit(edit), id.error().message);
    }
    return *id;
}

bool is_passing(std::string_view reason) {
    constexpr std::array passing{Outcome::body_in_the_way, Outcome::too_fast,     Outcome::occupied,
                                 Outcome::nothing_there,   Outcome::out_of_reach, Outcome::out_of_sight,
                                 Outcome::missing_items};
    return std::ranges::any_of(passing, [&](Outcome outcome) { return reason == name_of(outcome); });
}

void dig_or_stop(Driver& driver, const std::function<void()>& work) {
    try {
        work();
    } catch (const Refused&) {
        throw;
    } catch (...) {
        driver.with_any_client([](Client& client) { client.stop_digging(); });
        throw;
    }
}

void dig_in_sight(Driver& driver, Cell cell, Afterwards afterwards) {
    const std::string what = describe_edit({cell, "air"});
    const auto dig = [&] {
        const Duration time = driver.with_client([&](Client& client) { return time_to_dig(client, cell); });
        driver.request(
            Driver::Pace::edit, what, [&](Client& client) { return send_edit(client, cell, air); }, time);
    };
    act_in_sight(driver, to_block(cell), what, dig, afterwards);
}

} // namespace farvox::bot
