#include "server/content/items/arms_keys.hpp"

#include "common/entity/limits.hpp"
#include "common/sim/items/equipment.hpp"
#include "common/voxel/view.hpp"

namespace farvox::server {
namespace {

constexpr float quickest_blow_s = 0.25F;
constexpr float slowest_action_s = 10;
constexpr float strongest_knockback = 32;
constexpr float fastest_shot = 64;

uint16_t read_damage(const DataValue& value, uint16_t fallback) {
    return static_cast<uint16_t>(value.integer_or(fallback, 1, limits::entity_health));
}

Weapon read_weapon(const DataValue& table, const Weapon& before) {
    return {read_damage(table["damage"], before.damage),
            table["reach"].number_or(before.reach, 1, static_cast<float>(limits::reach_blocks)),
            table["seconds"].number_or(before.seconds, quickest_blow_s, slowest_action_s),
            table["knockback"].number_or(before.knockback, 0, strongest_knockback)};
}

void read_use(const DataValue& table, ItemType& item) {
    if (const DataValue behaviour = table["behaviour"]) {
        item.behaviour = behaviour.reference([](std::string_view /*own*/) { return true; });
    }
    item.aims_at_liquids = table["aims_at_liquids"].flag_or(item.aims_at_liquids);
    item.hold_seconds = table["hold_seconds"].number_or(item.hold_seconds, 0, slowest_action_s);
    item.is_shield = table["shield"].flag_or(item.is_shield);
    item.zoom = static_cast<uint8_t>(table["zoom"].integer_or(item.zoom, 1, ViewFocus::max_zoom));

    const bool is_held = item.is_shield || item.hold_seconds > 0 || item.zoom > 1;
    if (const DataValue use = table["use"]) {
        item.use = use.choice({"click", "hold"}) == 0 ? ItemUse::click : ItemUse::hold;
        if (is_held && item.use == ItemUse::click) {
            use.reject("a shield, or an item with `hold_seconds` or `zoom`, is used by holding");
        } else if (item.behaviour.empty() && !item.is_shield && !item.armour && item.zoom == 1) {
            use.reject("say what using it does, with `behaviour`");
        }
    } else if (is_held) {
        item.use = ItemUse::hold;
    } else if (item.use == ItemUse::none && (!item.behaviour.empty() || item.armour)) {
        item.use = ItemUse::click;
    }
}

} // namespace

void read_arms_keys(const DataValue& table, ItemType& item) {
    if (const DataValue weapon = table["weapon"]) {
        item.weapon = read_weapon(weapon, item.weapon);
    }
    if (const DataValue shot = table["shot"]) {
        item.shot = {shot["speed"].number(1, fastest_shot), read_damage(shot["damage"], 1)};
    }
    if (const DataValue armour = table["armour"]) {
        item.armour = {static_cast<ArmourSlot>(armour["slot"].choice({"head", "body", "legs", "feet"})),
                       static_cast<uint8_t>(armour["points"].integer_or(0, 0, full_armour_points))};
        if (table["stack"] && item.max_stack > 1) {
            table["stack"].reject("armour does not stack");
        }
        item.max_stack = 1;
    }
    read_use(table, item);
}

} // namespace farvox::server
