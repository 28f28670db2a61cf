// What becomes of a block's data when the block changes.
#pragma once

#include "common/voxel/block_state.hpp"
#include "server/store/world/block_data.hpp"

namespace farvox::server {

// Text stays with any block that holds text, and items with any container. Other fields stay with their own block,
// whatever its state.
inline std::optional<BlockData> kept_data(const BlockData& data, const BlockState& before, const BlockState& after) {
    BlockData::Fields fields = data.fields();
    std::erase_if(fields, [&](const auto& field) {
        return field.first == text_field    ? !after.holds_text
               : field.first == items_field ? after.slots == 0
                                            : after.name != before.name;
    });
    return BlockData::of(std::move(fields));
}

// The fields of `before` that `after` lacks or has changed.
inline std::optional<BlockData> lost_data(const BlockData& before, const std::optional<BlockData>& after) {
    BlockData::Fields fields = before.fields();
    std::erase_if(fields, [&](const auto& field) { return field_of(after, field.first) == field.second; });
    return BlockData::of(std::move(fields));
}

} // namespace farvox::server
