#include "server/content/creatures/wild_keys.hpp"

#include "server/content/limits.hpp"

namespace farvox::server {
namespace {

WildRule read_wild_rule(const DataValue& table) {
    WildRule rule{.place = table.place()};
    for (const DataValue& biome : table["biomes"].items()) {
        rule.biomes.push_back(biome.text());
    }
    if (table["habitat"]) {
        rule.habitat =
            static_cast<WildHabitat>(table["habitat"].choice({"ground", "water", "air", "cave", "cave_water"}));
    }
    if (table["when"]) {
        rule.when = static_cast<Hours>(table["when"].choice({"always", "day", "night"}));
    }
    if (const std::vector<DataValue> group = table["group"] ? table["group"].items(2, 2) : std::vector<DataValue>();
        group.size() == 2) {
        rule.least = group.front().integer(1, limits::wild_group);
        rule.most = group.back().integer(rule.least, limits::wild_group);
    }
    rule.rarity = table["rarity"].integer_or(1, 1, limits::wild_rarity);
    rule.below = table["below"].integer_or(rule.below, limits::world_bottom, limits::world_top);
    rule.above = table["above"].integer_or(rule.above, limits::world_bottom, limits::world_top);
    if (rule.above + 1 >= rule.below) {
        table.reject("no height is both `above` and `below` these");
    }
    return rule;
}

} // namespace

std::vector<WildRule> read_wild_rules(const DataValue& wild) {
    std::vector<WildRule> rules;
    if (wild) {
        for (const DataValue& table : wild.is_table() ? std::vector{wild} : wild.items(0, limits::wild_rules)) {
            rules.push_back(read_wild_rule(table));
        }
    }
    return rules;
}

} // namespace farvox::server
