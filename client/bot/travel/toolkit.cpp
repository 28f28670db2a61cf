#include "client/bot/travel/toolkit.hpp"

#include "client/bot/actions/hands.hpp"
#include "common/platform/system_text.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <stdexcept>

namespace farvox::bot {
namespace {

// The base game's, in the order in which they are spent.
constexpr std::array cheap_blocks{"dirt",  "cobblestone", "*sandstone", "stone",   "granite",
                                  "slate", "limestone",   "basalt",     "*_planks"};

bool makes_floor(const BlockState& block) {
    return block.solid && block.shape == Shape::cube && block.harm == 0 && block.material != Material::sand;
}

std::vector<std::optional<float>> dig_seconds_of(const Client& client) {
    std::vector<ItemStack> tools{ItemStack()};
    for (const ItemStack& stack : client.inventory()) {
        if (client.items()[stack.item].tool != Tool::none) {
            tools.push_back(stack);
        }
    }
    const bool takes_time = client.welcome().mode == GameMode::survival;
    std::vector<std::optional<float>> seconds;
    for (const BlockState& block : client.world().registry().states()) {
        Duration fastest = Duration::max();
        for (const ItemStack& tool : tools) {
            fastest = std::min(fastest, takes_time ? dig_time(block, tool, client.items()) : Duration());
        }
        const bool may_dig = block.solid && !block.is_usable() && !block.holds_text;
        seconds.push_back(may_dig ? std::optional(static_cast<float>(to_seconds(fastest))) : std::nullopt);
    }
    return seconds;
}

void add_blocks(navigation::Toolkit& toolkit, const Client& client, const std::string& pattern) {
    const std::span<const ItemType> items = client.items().items();
    for (size_t id = 0; id < items.size(); ++id) {
        if (!makes_floor(client.world().registry()[items[id].block]) || !matches_wildcards(pattern, items[id].name)) {
            continue;
        }
        const bool is_free = client.welcome().mode == GameMode::creative;
        const int count = count_of(client.inventory(), static_cast<ItemId>(id));
        toolkit.blocks = is_free ? std::numeric_limits<int>::max() : toolkit.blocks + count;
        toolkit.floor = toolkit.floor == air && toolkit.blocks > 0 ? items[id].block : toolkit.floor;
    }
}

} // namespace

void check_permits(const Client& client, const Permits& permits) {
    if (!permits.material.empty() &&
        !makes_floor(client.world().registry()[client.items()[item_called(client, permits.material)].block])) {
        throw std::invalid_argument("a way is built of whole blocks that do not fall, not of " + permits.material);
    }
}

navigation::Toolkit toolkit_of(const Client& client, const Permits& permits) {
    navigation::Toolkit toolkit;
    if (permits.digs) {
        toolkit.dig_seconds = dig_seconds_of(client);
    }
    if (permits.builds && !permits.material.empty()) {
        add_blocks(toolkit, client, client.items()[item_called(client, permits.material)].name);
    } else if (permits.builds) {
        std::ranges::for_each(cheap_blocks, [&](const char* pattern) { add_blocks(toolkit, client, pattern); });
    }
    return toolkit;
}

void note_off_limits(std::vector<navigation::Toolkit::Area>& areas, BlockPos pos) {
    constexpr double blocks_for_a_refusal = 2;
    areas.push_back({pos, static_cast<double>(areas.size()) * blocks_for_a_refusal});
}

} // namespace farvox::bot
