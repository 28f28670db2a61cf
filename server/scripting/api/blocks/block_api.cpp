// Single blocks: reading and writing them, their properties, and what is known of a place.

#include "common/base/text.hpp"
#include "common/sim/blocks/edit_rules.hpp"
#include "common/sim/blocks/joins.hpp"
#include "common/voxel/block_transform.hpp"
#include "server/modding/box_edits.hpp"
#include "server/modding/light_probe.hpp"
#include "server/modding/limits.hpp"
#include "server/rules/blocks/access.hpp"
#include "server/scripting/state/listeners.hpp"
#include "server/scripting/types/block_types.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/scripting/types/replies.hpp"
#include "server/scripting/world_access.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_write = 10;
constexpr int64_t steps_per_property = 30;
constexpr int64_t steps_per_moved_block = 200;
constexpr int64_t steps_per_lit_cell = 10;
constexpr int64_t steps_per_data_edit = 1000;

using BlockOrPlace = std::variant<LuaBlock, BlockPos>;
using Properties = std::map<std::string, PropertyValue>;

struct BlockFacts {
    std::string_view name;
    bool solid = false;
    bool opaque = false;
    bool liquid = false;
    bool replaceable = false;
    bool blocks_sky = false;
    bool climbable = false;
    int light = 0;
    int slots = 0;
    bool holds_text = false;
    double dig_seconds = 0;
    std::optional<std::string_view> other_part;
    std::string_view category;
    std::string_view family;

    static constexpr RecordName lua_record{"BlockInfo", "What the data files say about a block in one of its states."};
    static void fields(auto& field) {
        field("name", &BlockFacts::name, "without its properties");
        field("solid", &BlockFacts::solid, "it stops bodies");
        field("opaque", &BlockFacts::opaque, "it fills its cell, and stops light");
        field("liquid", &BlockFacts::liquid, "");
        field("replaceable", &BlockFacts::replaceable, "a player may build over it, as over air, water and grass");
        field("blocks_sky", &BlockFacts::blocks_sky, "it shades what is below");
        field("climbable", &BlockFacts::climbable, "");
        field("light", &BlockFacts::light, "that it gives off, from 0 to 15");
        field("slots", &BlockFacts::slots, "of its container; 0 if it has none");
        field("holds_text", &BlockFacts::holds_text, "it is a sign");
        field("dig_seconds", &BlockFacts::dig_seconds, "by hand, in survival");
        field("other_part", &BlockFacts::other_part,
              "of a block of two cells: the side on which the other is, such as `up`");
        field("category", &BlockFacts::category, "where the picker lists it");
        field("family", &BlockFacts::family, "what the picker groups it with");
    }
};

struct AffectRecord {
    BlockPos from;
    BlockPos pos;

    static constexpr bool only_decides = true;
    static constexpr RecordName lua_record{"AffectEvent", ""};
    static void fields(auto& field) {
        field("from", &AffectRecord::from, "the block that acts, such as a piston");
        field("pos", &AffectRecord::pos, "the cell that it would change");
    }
};

StateId state_in(Script& script, const BlockOrPlace& given) {
    const auto* block = std::get_if<LuaBlock>(&given);
    return block != nullptr ? block->state : block_for(script, std::get<BlockPos>(given));
}

// A fence's arms are right only once the drafts around it are in the world.
StateId mended_state_in(Script& script, const BlockOrPlace& given) {
    const StateId state = state_in(script, given);
    if (!script.game().registry().mends(state)) {
        return state;
    }
    script.host().finish_deferred();
    return state_in(script, given);
}

Written set_block(Script& script, BlockPos pos, LuaBlock block) {
    script.charge(steps_per_write);
    ModEdits& edits = edits_by(script);
    if (!edits.has_drafts()) {
        script.host().defer([&edits] { edits.flush(); });
    }
    const Outcome outcome = edits.set_block(pos, block.state);
    charge_edits(script);
    return written(outcome);
}

std::optional<PropertyValue> property_of(Script& script, const BlockOrPlace& given, std::string_view key) {
    const std::string_view value = script.game().registry().value_of(mended_state_in(script, given), key);
    return value.empty() ? std::nullopt : std::optional(property_value(value));
}

Properties properties_of(Script& script, const BlockOrPlace& given) {
    const BlockRegistry& blocks = script.game().registry();
    const StateId state = mended_state_in(script, given);
    Properties properties;
    for (const BlockRegistry::Property& property : blocks.properties_of(state)) {
        if (const std::string_view value = blocks.value_of(state, property.name); !value.empty()) {
            properties[property.name] = property_value(value);
        }
    }
    return properties;
}

LuaBlock with_properties(Script& script, const BlockOrPlace& given, const Properties& changes) {
    const BlockRegistry& blocks = script.game().registry();
    StateId state = mended_state_in(script, given);
    for (const auto& [key, value] : changes) {
        script.charge(steps_per_property);
        const std::optional<StateId> changed = blocks.with_property(state, key, property_text(value));
        if (!changed) { // parsing puts the mistake into words
            or_throw(blocks.parse(fmt::format("{}[{}={}]", blocks[state].name, key, property_text(value))));
            throw_error("{} has no state with that value of {}", blocks[state].text, escape_controls(key));
        }
        state = *changed;
    }
    return {state};
}

BlockFacts facts_of(Script& script, const BlockOrPlace& given) {
    const StateId state = state_in(script, given);
    const BlockState& block = script.game().registry()[state];
    const BlockState& definition = script.game().registry().definition(state);
    return {.name = block.name,
            .solid = block.solid,
            .opaque = block.is_opaque_cube(),
            .liquid = block.shape == Shape::liquid,
            .replaceable = block.replaceable,
            .blocks_sky = block.blocks_sky,
            .climbable = block.climbable,
            .light = std::max({block.light.r, block.light.g, block.light.b}),
            .slots = block.slots,
            .holds_text = block.holds_text,
            .dig_seconds = to_seconds(std::chrono::milliseconds(block.dig_ms)),
            .other_part = block.other_part ? std::optional(name_of(block.other_part->side)) : std::nullopt,
            .category = definition.category,
            .family = definition.family};
}

Written dig_block(Script& script, BlockPos pos) {
    const BlockPos main = holder_for(script, pos);
    ModEdits& edits = edits_by(script);
    const std::vector<BlockEdit> changes = with_mends(edits, edits_for(edits, main, air));
    for (const BlockEdit& change : changes) {
        if (const Outcome writable = edits.open(chunk_of(change.pos)); writable != Outcome::accepted) {
            return written(writable);
        }
    }
    script.charge(steps_per_data_edit * (std::ssize(changes) + 1));
    const Cause cause = edits.dropping_cause();
    if (script.game().settings().mode == GameMode::survival) {
        script.game().play().drops.add_loot(main, edits.registry()[block_for(script, main)], cause);
    }
    for (const BlockEdit& change : changes) {
        edits.world().set_block(change.pos, change.state, cause);
    }
    charge_edits(script);
    return written(Outcome::accepted);
}

Written move(Script& script, BlockPos mover, std::vector<BlockPos> blocks, BlockPos offset) {
    if (blocks.size() > limits::mod_moved_blocks) {
        throw_error("at most {} blocks move at once, not {}", limits::mod_moved_blocks, blocks.size());
    }
    for (const BlockPos pos : blocks) {
        script.charge(steps_per_moved_block);
        block_for(script, pos);
    }
    const auto may_change = [&](BlockPos pos) {
        const bool may = may_affect(script, mover, pos);
        charge_edits(script);
        edits_by(script); // a guard of another mod may have run
        return may;
    };
    const Outcome outcome =
        move_blocks(edits_by(script), script.game().mod_world().calls, {std::move(blocks), offset, may_change});
    charge_edits(script);
    return written(outcome);
}

std::string_view sign_at(Script& script, BlockPos pos) {
    block_for(script, pos);
    return field_of(script.game().play().world.data(pos), text_field);
}

Written write_sign(Script& script, BlockPos pos, std::string text) {
    block_for(script, pos);
    or_throw(check_sign_text(text));
    script.charge(steps_per_data_edit);
    ModEdits& edits = edits_by(script);
    return written(edits.world().write_sign({pos, std::move(text)}, edits.dropping_cause()));
}

std::tuple<int, int> light_at(Script& script, BlockPos pos) {
    const ModEdits& edits = script.game().mod_world().edits;
    const ProbedLight light = probe_light(edits, edits.world(), pos);
    charge_edits(script);
    script.charge(light.cells_visited * steps_per_lit_cell);
    return {light.sky, light.blocks};
}

std::optional<int32_t> height_at(Script& script, BlockPos pos) {
    block_for(script, pos);
    return sky_height(script.game().mod_world().edits, script.game().play().world, pos);
}

std::vector<std::string> regions_at(Script& script, BlockPos pos) {
    const auto& regions = script.game().moderation().records().regions;
    script.charge(std::ssize(regions) * 2);
    std::vector<std::string> names;
    for (const auto& [name, region] : regions) {
        if (Cuboid{region.low, region.high}.contains(pos)) {
            names.push_back(name);
        }
    }
    return names;
}

YesOrWhyNot may_build(Script& script, const PlayerHandle& player, BlockPos pos) {
    const Verdict access = script.game().events().ask(AccessEvent{player.get(script), pos});
    return yes_or_why_not(access ? check_unguarded(script.game().play(), pos) : access);
}

void add_reading_and_writing(Api& api) {
    api.topic("Blocks", "A block is its printed state, such as `stone` or `oak_stairs[facing=east,half=top]`. Where a "
                        "parameter is `block_or_pos`, a position stands for the block there. What is not in memory is "
                        "loaded on the spot. A write returns true, or false and a reason such as `cannot_save`.");
    api.function("block(pos)", "The block there, with its properties.",
                 [](Script& script, BlockPos pos) { return LuaBlock{mended_state_in(script, pos)}; })
        .sees_deferred_work = true;
    api.function("set_block(pos, block)",
                 "Changes one block, whatever region it is in. Properties that are left out take their defaults. The "
                 "block keeps its data and its timer if only its properties change. Nothing drops.",
                 set_block)
        .sees_deferred_work = true;
    api.function("dig_block(pos)",
                 "Removes a block as digging does: a container spills, and in a survival world its loot drops.",
                 dig_block);
    api.function("move_blocks(mover, positions, offset)",
                 "Moves the blocks by `offset`, with their data and timers, for the block at `mover`: all of them or "
                 "none. They leave air. The reason is `occupied` if one would land on what cannot be built over, and "
                 "`protected_area` if `may_affect` refuses any of the cells.",
                 move);
    api.function("sign(pos)", "The text on a sign; empty if there is none.", sign_at);
    api.function("set_sign(pos, text)", "Writes on a sign. The reason is `nothing_there` for any other block.",
                 write_sign);
}

void add_properties(Api& api) {
    api.function("block_name(block_or_pos)", "Its name without the properties, as an event's `block` has it.",
                 [](Script& script, const BlockOrPlace& given) -> std::string_view {
                     return script.game().registry()[state_in(script, given)].name;
                 })
        .sees_deferred_work = true;
    api.function(
           "block_property(block_or_pos, name)",
           "One property, or nil if it has none of that name. `true` and `false` are booleans, and digits a number.",
           property_of)
        .sees_deferred_work = true;
    api.function("block_properties(block_or_pos)", "All its properties.", properties_of).sees_deferred_work = true;
    api.function("with_properties(block_or_pos, properties)", "The same block with some properties changed.",
                 with_properties)
        .sees_deferred_work = true;
    api.function("set_block_properties(pos, properties)", "Changes some properties of the block there.",
                 [](Script& script, BlockPos pos, const Properties& changes) {
                     return set_block(script, pos, with_properties(script, pos, changes));
                 })
        .sees_deferred_work = true;
    api.function("turned_block(block, quarters)", "The block turned clockwise, seen from above.",
                 [](Script& script, LuaBlock block, int quarters) {
                     script.charge(steps_per_moved_block);
                     return LuaBlock{turned(script.game().registry(), block.state, quarters)};
                 })
        .sees_deferred_work = true;
    api.function("block_info(block_or_pos)", "Whether it is solid, the light that it gives, and the like.", facts_of)
        .sees_deferred_work = true;
}

void add_places(Api& api) {
    api.function("light(pos)", "How bright a cell is, from 0 to 15: by the sky at noon, and by blocks such as torches.",
                 light_at);
    api.function("sky_height(pos)", "The Y of the highest block at that X and Z that shades; nil if there is none.",
                 height_at);
    api.function("sees_sky(pos)", "Whether nothing above the cell shades it.",
                 [](Script& script, BlockPos pos) { return height_at(script, pos).value_or(INT32_MIN) <= pos.y; });
    api.function("regions(pos)", "The names of the protected regions that a cell is in.", regions_at);
    api.function(
        "may_build(player, pos)",
        "Whether a player who is online may change that cell, by their role, the regions, claims and locks, "
        "the protected spawn, guarded places and every mod's `access` guard. If not, also what they would be told.",
        may_build);
    api.function(
        "may_affect(from, to)",
        "Whether a machine at `from` may change the cell `to`. As with water, nothing reaches into a region, a claim "
        "or the protected spawn from outside, and nothing moves a locked chest. Mods' `affect` guards are asked too.",
        may_affect);
    add_event<AffectEvent>(api, "affect", Heard::before,
                           "May a machine change a cell? `move_blocks` and `may_affect` ask, so a mod that protects "
                           "land guards this beside `access`.",
                           [](ScriptHost& /*host*/, const AffectEvent& event) {
                               return AffectRecord{event.from, event.to};
                           });
}

} // namespace

void block_api(Api& api) {
    add_reading_and_writing(api);
    add_properties(api);
    add_places(api);
}

} // namespace farvox::server
