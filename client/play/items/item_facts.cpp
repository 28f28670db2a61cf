#include "client/play/items/item_facts.hpp"

#include "common/sim/items/wear.hpp"

namespace farvox::client {
namespace {

constexpr int nearly_worn_out_share = 10; // a tenth

// A heart is two points.
std::string in_hearts(int points) {
    return fmt::format("{:g} heart{}", points / 2.0, points == 2 ? "" : "s");
}

} // namespace

std::vector<ItemFact> facts_about(const ItemStack& stack, const ItemBook& book) {
    constexpr std::array body_parts{"head", "body", "legs", "feet"};
    const ItemType& item = book[stack.item];
    std::vector<ItemFact> facts;
    const auto add = [&](bool applies, std::string text) {
        if (applies) {
            facts.push_back({std::move(text)});
        }
    };
    add(item.food > 0, fmt::format("Food: fills {:g} of 10", item.food / 2.0));
    add(item.heals > 0,
        fmt::format("Heals {} {}", in_hearts(item.heals), item.food > 0 ? "on peaceful" : "when eaten"));
    add(item.tool != Tool::none && item.speed > 1,
        fmt::format("Tier {}: digs {} times as fast as a hand", item.tier, item.speed));
    add(item.weapon != Weapon(), fmt::format("Hits for {} every {:g} s, from {:g} blocks",
                                             in_hearts(item.weapon.damage), item.weapon.seconds, item.weapon.reach));
    add(item.shot.damage > 0, fmt::format("Fully drawn, it hits for {}", in_hearts(item.shot.damage)));
    if (item.armour) {
        add(true, fmt::format("Armour {}, worn on the {}", item.armour->points,
                              body_parts.at(static_cast<size_t>(item.armour->slot))));
    }
    if (const int left = item.durability - wear_of(stack, book); item.durability > 0) {
        facts.push_back(
            {left == 0 ? "Worn out: it needs mending" : fmt::format("{} of {} uses left", left, item.durability),
             left * nearly_worn_out_share <= item.durability});
    }
    return facts;
}

} // namespace farvox::client
