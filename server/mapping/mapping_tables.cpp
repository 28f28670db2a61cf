#include "server/mapping/mapping_tables.hpp"

#include "server/mapping/rule_patterns.hpp"

namespace farvox::server {
namespace {

// A cell that was under water must not become a pocket of air. What cannot stand in water gives way to it, unless it
// has bulk or holds something.
void put_under_water(Translation& translation, const BlockRegistry& blocks) {
    const Result<StateId> water = blocks.parse("water");
    const BlockState& state = blocks[translation.state];
    if (!water || state.is_wet()) {
        return;
    }
    if (const std::optional<StateId> flooded = blocks.flooded(translation.state, *water)) {
        translation.state = *flooded;
    } else if (!state.has_bulk() && state.slots == 0 && !state.holds_text) {
        translation.state = *water;
        translation.grade = {Match::left_out, false, false};
    }
}

} // namespace

Translation apply_rule(const BlockRule& rule, const ForeignState& state, const BlockRegistry& blocks) {
    Translation translation{rule.target, rule.grade, state.name};
    for (const StateRule& change : *rule.states) {
        if (state.meets(change.when)) {
            for (const auto& [key, value] : change.then) {
                translation.state = blocks.with_property(translation.state, key, value).value_or(translation.state);
            }
            translation.grade = worse_of(translation.grade, change.grade);
        }
    }
    if (blocks[translation.state].shape == Shape::cube) {
        translation.state = blocks.drained(translation.state);
    } else if (const NamedValue* wet = find_property(state.properties, "waterlogged");
               wet != nullptr && wet->value == "true") {
        put_under_water(translation, blocks);
    }
    return translation;
}

StateId with_properties_of(StateId onto, StateId from, const BlockRegistry& blocks) {
    for (const BlockRegistry::Property& property : blocks.properties_of(from)) {
        onto = blocks.with_property(onto, property.name, blocks.value_of(from, property.name)).value_or(onto);
    }
    return onto;
}

} // namespace farvox::server
