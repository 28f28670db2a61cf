#include "server/mapping/block_export.hpp"

#include "common/voxel/block_transform.hpp"
#include "server/mapping/limits.hpp"

#include <algorithm>
#include <limits>

namespace farvox::server {
namespace {

// Every turn of facedir, wallmounted and a liquid's level is among these.
constexpr int exported_param2s = 24;

// What [[exports]] writes in its place, or itself.
StateId substitute_for(StateId id, const MappingTables& tables, const BlockRegistry& blocks) {
    ForeignState own{blocks[id].name};
    for (const BlockRegistry::Property& property : blocks.properties_of(id)) {
        own.properties.push_back({property.name, std::string(blocks.value_of(id, property.name))});
    }
    const BlockRule* rule = tables.exports.find(own);
    return rule == nullptr ? id : apply_rule(*rule, own, blocks).state;
}

// Takes the conditions of each state rule whose outcome `id` has, unless an earlier one has spoken otherwise. Rules
// that explain more of the state go first.
ForeignState with_properties_for(StateId id, const ReverseRules::Named& named, const BlockRegistry& blocks) {
    std::vector<const StateRule*> rules;
    for (const StateRule& rule : *named.rule.states) {
        const auto holds = [&](const NamedValue& ours) { return blocks.value_of(id, ours.key) == ours.value; };
        if (rule.grade.match == Match::exact && std::ranges::all_of(rule.then, holds)) {
            rules.push_back(&rule);
        }
    }
    std::ranges::stable_sort(rules, std::greater(), [](const StateRule* rule) { return rule->then.size(); });

    ForeignState state{named.name, named.rule.when};
    const auto agrees = [&](const NamedValue& theirs) {
        const NamedValue* set = find_property(state.properties, theirs.key);
        return set == nullptr || *set == theirs;
    };
    for (const StateRule* rule : rules) {
        if (std::ranges::all_of(rule->when, agrees)) {
            std::ranges::for_each(rule->when,
                                  [&](const NamedValue& theirs) { set_property(state.properties, theirs); });
        }
    }
    return state;
}

std::vector<ForeignState> candidates_for(StateId id, const ReverseRules::Named& named, SourceGame game,
                                         const BlockRegistry& blocks) {
    if (game != SourceGame::luanti) {
        return {with_properties_for(id, named, blocks)};
    }
    std::vector<ForeignState> states{{named.name}};
    for (int param2 = 1; param2 < exported_param2s; ++param2) {
        states.push_back({named.name, {{"param2", std::to_string(param2)}}});
    }
    return states;
}

// Geometry counts for most, since one corner of stairs has two names. Arms do not count one by one, since a game that
// does not store them works them out itself.
int difference_between(StateId one, StateId other, const BlockRegistry& blocks) {
    int difference = one == other ? 0 : occupancy_of(blocks[one]) == occupancy_of(blocks[other]) ? 1 : 8;
    for (const BlockRegistry::Property& property : blocks.properties_of(one)) {
        const bool is_arm = std::ranges::count(compass, property.name, [](Face side) { return name_of(side); }) != 0;
        difference += !is_arm && blocks.value_of(one, property.name) != blocks.value_of(other, property.name) ? 1 : 0;
    }
    return difference + (blocks[one].is_second_part() != blocks[other].is_second_part() ? 16 : 0);
}

std::vector<StateId> stand_ins_among(const ReverseRules& reverse, const MappingTables& tables) {
    std::vector<StateId> choices;
    for (const auto& entry : reverse.blocks) {
        if (entry.first != air && !tables.guesses.no_stand_ins.contains(entry.first)) {
            choices.push_back(entry.first);
        }
    }
    return choices;
}

} // namespace

ForeignState exported_state(StateId id, SourceGame game, const MappingTables& tables, const BlockRegistry& blocks,
                            const BlockLikeness& likeness) {
    const auto reverse = tables.reverse.find(game);
    if (reverse == tables.reverse.end() || reverse->second.blocks.empty()) {
        return {"air"};
    }
    const auto& known = reverse->second.blocks;
    id = blocks.canonical(id);
    for (size_t step = 0; step < limits::mapping_renames && !known.contains(blocks.default_of(id)); ++step) {
        id = substitute_for(id, tables, blocks);
    }
    // Minetest Game has no double slabs.
    const bool needs_cube = game == SourceGame::luanti && blocks[id].shape != blocks.definition(id).shape;
    if (needs_cube || !known.contains(blocks.default_of(id))) {
        const StateId nearest =
            likeness.nearest(stand_ins_among(reverse->second, tables), needs_cube ? tables.guesses.unknown : id, id);
        id = with_properties_of(nearest, id, blocks);
    }
    id = game == SourceGame::luanti ? blocks.drained(id) : id;

    ForeignState best{"air"};
    int least = std::numeric_limits<int>::max();
    for (const ReverseRules::Named& named : known.at(blocks.default_of(id))) {
        for (const ForeignState& candidate : candidates_for(id, named, game, blocks)) {
            ForeignState read = candidate;
            read.spell_out_numbers();
            const Translation back = apply_rule(named.rule, read, blocks);
            const int difference = difference_between(id, back.state, blocks) + (back.grade.same_shape ? 0 : 2);
            if (difference < least && read.meets(named.rule.when)) {
                best = candidate;
                least = difference;
            }
            if (least == 0) {
                return best;
            }
        }
    }
    return best;
}

} // namespace farvox::server
