#include "common/translation/conversion.hpp"

#include "common/base/text.hpp"
#include "common/sim/blocks/edit_rules.hpp"
#include "common/sim/items/inventory.hpp"

#include <algorithm>
#include <set>

namespace farvox {
namespace {

static_assert(untouched_cell == ForeignBuild::leave_alone);

// What dyed_name() makes of each cell that has a dye.
std::map<uint32_t, std::string> dyed_cells(const ForeignBuild& build) {
    std::map<uint32_t, std::string> dyed;
    for (const auto& [index, data] : build.data) {
        if (data.dye && build.cells[index] != ForeignBuild::leave_alone) {
            dyed.emplace(index, dyed_name(build.palette[build.cells[index]], *data.dye));
        }
    }
    return dyed;
}

Omissions omissions_of(const ForeignBuild& build) {
    if (build.game == SourceGame::luanti) {
        return Omissions::luanti;
    }
    const auto is_numbered = [](const std::string& name) {
        return name.starts_with("legacy:") || name.find("[data=") != std::string::npos;
    };
    return std::ranges::any_of(build.palette, is_numbered) ? Omissions::legacy : Omissions::none;
}

ItemData data_of(const ForeignStack& stack, const ItemType& item) {
    ItemData data;
    const auto set = [&](std::string_view key, std::string_view value) {
        if (const Result<ItemData> changed = data.with(key, value)) {
            data = *changed;
        }
    };
    if (const int32_t wear = stack.legacy_damage.value_or(stack.wear); wear > 0 && item.durability > 1) {
        set("wear", std::to_string(std::min(wear, item.durability - 1)));
    }
    set("name", stack.name);
    return data;
}

// Each stack keeps its slot where the container has it. What is over goes wherever there is room.
std::vector<ItemStack> fill_container(std::span<const ForeignStack> stacks, size_t slot_count, const ItemLookup& lookup,
                                      const ItemBook& items, ImportReport& report) {
    std::vector<ItemStack> slots(slot_count);
    std::vector<ItemStack> spilled;
    for (const ForeignStack& foreign : stacks) {
        const auto count = static_cast<uint16_t>(std::clamp<int32_t>(foreign.count, 0, UINT16_MAX));
        const ItemId item = lookup(item_name(foreign));
        if (item == no_item) {
            report.leave_out("items " + foreign.item, count);
            continue;
        }
        ItemStack stack{item, count, data_of(foreign, items[item])};
        if (const auto slot = static_cast<size_t>(foreign.slot); slot < slots.size() && slots[slot].empty()) {
            slots[slot] = stack.with_count(std::min<int>(count, items[item].max_stack));
            stack = stack.with_count(count - slots[slot].count);
        }
        if (!stack.empty()) {
            spilled.push_back(stack);
        }
    }
    for (const ItemStack& stack : spilled) {
        report.leave_out("items for which there was no room", add_items(slots, stack, items).count);
    }
    return slots;
}

std::string container_text(std::span<const ItemStack> slots, const ItemBook& items) {
    std::string text;
    for (size_t slot = 0; slot < slots.size(); ++slot) {
        if (const ItemStack& stack = slots[slot]; !stack.empty()) {
            text += fmt::format("{} {} {}{}{}\n", slot, items[stack.item].name, stack.count,
                                stack.data.empty() ? "" : " ", stack.data.text());
        }
    }
    return text;
}

// `sorted` has it.
size_t place_in(std::span<const std::string> sorted, std::string_view name) {
    return static_cast<size_t>(std::lower_bound(sorted.begin(), sorted.end(), name) - sorted.begin());
}

// The cells with half of a door, a bed or a tall plant.
std::vector<uint32_t> find_halves(std::span<const StateId> cells, const BlockRegistry& blocks) {
    std::vector<uint32_t> halves;
    for (uint32_t index = 0; index < cells.size(); ++index) {
        if (cells[index] != untouched_cell && blocks[cells[index]].other_part) {
            halves.push_back(index);
        }
    }
    return halves;
}

// Gives a half its other half where the build has air, and makes the two agree. False if another block is in the way.
// A half whose other cell is not the build's stays alone.
bool pair_half(const ForeignBuild& build, uint32_t index, std::span<StateId> cells, const BlockRegistry& blocks) {
    const BlockState& half = blocks[cells[index]];
    if (!half.other_part) {
        return false; // complete_box found nothing that it belongs to
    }
    const Cuboid box{{}, {build.size.x - 1, build.size.y - 1, build.size.z - 1}};
    const BlockPos pos = build.cell_at(index).beside(half.other_part->side);
    if (!box.contains(pos) || cells[build.index_of(pos)] == untouched_cell) {
        return true;
    }
    StateId& other = cells[build.index_of(pos)];
    if (other == air) {
        other = blocks.drained(half.other_part->state);
    } else if (is_other_part(half, blocks[other]) && !half.is_second_part()) {
        other = blocks[other].is_wet() ? half.other_part->state : blocks.drained(half.other_part->state);
    }
    return blocks[other].replaceable || blocks[other].name == half.name;
}

void convert_cells(const ForeignBuild& build, const ForeignNames& names, std::span<const Translation> translated,
                   const BlockRegistry& blocks, ConvertedBuild& out) {
    std::vector<int64_t> counts = count_cells(build);
    counts.resize(translated.size());
    out.cells.resize(build.cells.size());
    std::ranges::transform(build.cells, out.cells.begin(), [&](uint16_t entry) {
        return entry == ForeignBuild::leave_alone ? untouched_cell : translated[entry].state;
    });
    std::map<uint32_t, size_t> dyed_entries;
    const size_t first_dyed = build.palette.size();
    for (const auto& [index, name] : dyed_cells(build)) {
        const size_t entry = first_dyed + place_in(std::span(names.blocks).subspan(first_dyed), name);
        --counts[build.cells[index]];
        ++counts[entry];
        out.cells[index] = translated[entry].state;
        dyed_entries[index] = entry;
    }

    // Our own builds come back as they were.
    const std::vector<uint32_t> halves =
        build.game == SourceGame::farvox ? std::vector<uint32_t>() : find_halves(out.cells, blocks);
    complete_box(out.cells, build.size, blocks, omissions_of(build));
    for (const uint32_t index : halves) {
        if (pair_half(build, index, out.cells, blocks)) {
            continue;
        }
        const size_t entry = dyed_entries.contains(index) ? dyed_entries[index] : build.cells[index];
        out.cells[index] = air;
        --counts[entry];
        out.report.add({air, {Match::left_out, false, false}, "lone halves of " + translated[entry].source}, blocks, 1);
    }
    for (size_t entry = 0; entry < translated.size(); ++entry) {
        out.report.add(translated[entry], blocks, static_cast<uint64_t>(counts[entry]));
    }
}

} // namespace

std::string dyed_name(std::string_view block, uint8_t dye) {
    return block.ends_with(']') ? fmt::format("{},dye={}]", block.substr(0, block.size() - 1), dye)
                                : fmt::format("{}[dye={}]", block, dye);
}

std::string item_name(const ForeignStack& stack) {
    return stack.legacy_damage ? fmt::format("{}[data={}]", stack.item, *stack.legacy_damage) : stack.item;
}

ForeignNames names_in(const ForeignBuild& build) {
    std::set<std::string> dyed;
    for (const auto& [index, name] : dyed_cells(build)) {
        dyed.insert(name);
    }
    std::set<std::string> items;
    for (const auto& [index, data] : build.data) {
        std::ranges::transform(data.items, std::inserter(items, items.end()), item_name);
    }
    ForeignNames names{build.data_version, build.palette, {items.begin(), items.end()}};
    names.blocks.insert(names.blocks.end(), dyed.begin(), dyed.end());
    return names;
}

Blueprint::Fields convert_block_data(const ForeignBlockData& data, const BlockState& block, const ItemLookup& lookup,
                                     const ItemBook& items, ImportReport& report) {
    Blueprint::Fields fields = data.fields;
    if (const auto text = fields.find("text"); text != fields.end() && !check_sign_text(text->second)) {
        fields.erase(text);
        report.leave_out("texts that no sign can hold", 1);
    }
    if (FittedSign sign = fit_sign(data); !sign.text.empty() && block.holds_text) {
        report.leave_out("ends of texts that are too long for a sign", sign.is_whole ? 0 : 1);
        fields["text"] = std::move(sign.text);
    } else if (!sign.text.empty()) {
        report.leave_out("texts of blocks that are not signs here", 1);
    }
    if (std::string text = container_text(fill_container(data.items, block.slots, lookup, items, report), items);
        !text.empty()) {
        fields["items"] = std::move(text);
    }
    return fields;
}

Result<ConvertedBuild> convert_build(const ForeignBuild& build, const TranslatedNames& translated,
                                     const BlockRegistry& blocks, const ItemBook& items) {
    const ForeignNames names = names_in(build);
    const auto is_state = [&](const Translation& translation) { return translation.state < blocks.size(); };
    const auto is_item = [&](ItemId item) { return item < items.items().size(); };
    if (translated.blocks.size() != names.blocks.size() || translated.items.size() != names.items.size() ||
        !std::ranges::all_of(translated.blocks, is_state) || !std::ranges::all_of(translated.items, is_item)) {
        return fail(ErrorCode::bad_input, "the translation of its names is not for this build and these blocks");
    }

    ConvertedBuild out{.size = build.size};
    convert_cells(build, names, translated.blocks, blocks, out);
    const ItemLookup lookup = [&](std::string_view name) { return translated.items[place_in(names.items, name)]; };
    for (const auto& [index, data] : build.data) {
        const StateId id = out.cells[index] == untouched_cell ? air : out.cells[index];
        if (Blueprint::Fields fields = convert_block_data(data, blocks[id], lookup, items, out.report);
            !fields.empty() && id != air) {
            out.data.emplace(index, std::move(fields));
        }
    }
    for (const auto& [what, count] : build.left_out) {
        out.report.leave_out(what, static_cast<uint64_t>(count));
    }
    return out;
}

} // namespace farvox
