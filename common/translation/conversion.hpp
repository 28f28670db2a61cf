// Turns another game's build into our states and block data, once a server has said what its names mean.
#pragma once

#include "common/building/blueprint.hpp"
#include "common/formats/foreign_build.hpp"
#include "common/sim/items/items.hpp"
#include "common/translation/completion.hpp"
#include "common/translation/import_report.hpp"

#include <functional>

namespace farvox {

// All that has to be translated of one build.
struct ForeignNames {
    int32_t data_version = 0;
    std::vector<std::string> blocks; // its palette, and then what dyed_name() makes of its beds and banners
    std::vector<std::string> items;  // by item_name()

    bool operator==(const ForeignNames&) const = default;
};

// In the order of the ForeignNames.
struct TranslatedNames {
    std::vector<Translation> blocks;
    std::vector<ItemId> items; // no_item for one that we lack
};

struct ConvertedBuild {
    BoxSize size;
    std::vector<StateId> cells;                 // or untouched_cell; in the order of the ForeignBuild's
    std::map<uint32_t, Blueprint::Fields> data; // likewise
    ImportReport report;
};

ForeignNames names_in(const ForeignBuild& build);

// With joins, corners and doors completed. Fails if `translated` is not an answer to names_in(build) for these tables.
Result<ConvertedBuild> convert_build(const ForeignBuild& build, const TranslatedNames& translated,
                                     const BlockRegistry& blocks, const ItemBook& items);

// The parts of that, for a world, which is converted a chunk at a time.

// "legacy:26:8[dye=14]": a block of before Minecraft 1.13 with the colour that ForeignBlockData::dye gives it.
std::string dyed_name(std::string_view block, uint8_t dye);

// "minecraft:stick", or with the damage of before 1.13, "minecraft:wool[data=14]".
std::string item_name(const ForeignStack& stack);

using ItemLookup = std::function<ItemId(std::string_view item_name)>;

// The text of a sign, or the items of a container. Whatever `block` has no room for is counted as left out.
Blueprint::Fields convert_block_data(const ForeignBlockData& data, const BlockState& block, const ItemLookup& lookup,
                                     const ItemBook& items, ImportReport& report);

} // namespace farvox
