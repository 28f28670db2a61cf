#include "server/exporting/foreign_box.hpp"

#include "common/base/text.hpp"
#include "common/sim/items/wear.hpp"
#include "server/world/stored_stacks.hpp"

#include <unordered_map>

namespace farvox::server {
namespace {

void name_cells(const WorldBox& box, size_t state_count, const Translator& translator, ForeignBuild& build) {
    std::vector<uint16_t> entries(state_count, ForeignBuild::leave_alone);
    std::unordered_map<std::string, uint16_t> by_name; // several of our states may have one name there
    build.cells.reserve(box.cells.size());
    for (const StateId id : box.cells) {
        if (entries[id] == ForeignBuild::leave_alone) {
            const auto [named, is_new] =
                by_name.emplace(translator.export_block(id, build.game), static_cast<uint16_t>(build.palette.size()));
            if (is_new) {
                build.palette.push_back(named->first);
            }
            entries[id] = named->second;
        }
        build.cells.push_back(entries[id]);
    }
}

// The blocks that became air, by our names, and the water that a block stood in and no longer does.
void count_lost_cells(const WorldBox& box, const BlockRegistry& blocks, const Translator& translator,
                      ForeignBuild& build) {
    std::vector<int64_t> counts(blocks.size());
    std::vector<uint16_t> entries(blocks.size());
    for (size_t index = 0; index < box.cells.size(); ++index) {
        ++counts[box.cells[index]];
        entries[box.cells[index]] = build.cells[index];
    }
    for (size_t id = air + 1; id < counts.size(); ++id) {
        if (counts[id] == 0) {
            continue;
        }
        const BlockState& state = blocks.states()[id];
        const std::string& written = build.palette[entries[id]];
        if (is_foreign_air(written)) {
            build.left_out[state.is_second_part() ? "second halves of " + state.name : state.name] += counts[id];
        }
        if (blocks.value_of(static_cast<StateId>(id), "waterlogged") == "true" &&
            !blocks[translator.block(written).state].is_wet()) {
            build.left_out["water around blocks that stand in it"] += counts[id];
        }
    }
}

ForeignBlockData minecraft_data(const BlockData& data, const BlockState& block, const ItemBook& items,
                                const Translator& translator, ForeignBuild& build) {
    ForeignBlockData foreign;
    if (const std::string_view text = data.field(text_field); block.holds_text && !text.empty()) {
        const std::vector<std::string_view> lines = split(text, '\n');
        foreign.front_lines.assign(lines.begin(), lines.end());
    }
    const std::vector<ItemStack> stacks = StoredStacks::read(data.field(items_field), block.slots, items).stacks;
    for (size_t slot = 0; slot < stacks.size(); ++slot) {
        const ItemStack& stack = stacks[slot];
        if (stack.empty()) {
            continue;
        }
        std::string item = translator.export_item(stack.item, SourceGame::minecraft);
        if (item.empty()) {
            ++build.left_out["stacks of items that Minecraft lacks, which only Farvox reads back"];
            continue;
        }
        foreign.items.push_back({.slot = static_cast<int32_t>(slot),
                                 .item = std::move(item),
                                 .count = stack.count,
                                 .wear = wear_of(stack, items),
                                 .name = stack.data.value("name")});
    }
    return foreign;
}

} // namespace

ForeignBuild foreign_box(const WorldBox& box, SourceGame game, const Content& content, const Translator& translator) {
    ForeignBuild build{.game = game, .size = box.size};
    name_cells(box, content.blocks->size(), translator, build);
    count_lost_cells(box, *content.blocks, translator, build);
    for (const auto& [index, data] : box.data) {
        ForeignBlockData foreign;
        if (game == SourceGame::farvox) {
            for (const auto& [name, value] : data.fields()) {
                foreign.fields.emplace(name, value);
            }
        } else if (game == SourceGame::minecraft) {
            foreign = minecraft_data(data, (*content.blocks)[box.cells[index]], *content.items, translator, build);
        } else {
            ++build.left_out["texts of signs and contents of containers"];
        }
        if (!foreign.empty()) {
            build.data.emplace(index, std::move(foreign));
        }
    }
    return build;
}

} // namespace farvox::server
