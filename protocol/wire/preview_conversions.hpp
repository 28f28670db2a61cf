// Between generated and plain types, for previews. Private to this module.
#pragma once

#include "protocol/schema/previews_generated.h"
#include "protocol/wire/conversions.hpp"
#include "protocol/wire/preview_messages.hpp"

namespace farvox::wire {

inline flatbuffers::Offset<fb::Preview> write_preview(Builder& builder, const message::Preview& preview) {
    const auto blocks = write_structs(builder, preview.blocks, [](const BlockEdit& block) {
        return fb::PreviewBlock(to_wire(block.pos), block.state);
    });
    const auto boxes = write_structs(
        builder, preview.boxes, [](const Cuboid& box) { return fb::PreviewBox(to_wire(box.low), to_wire(box.high)); });
    return fb::CreatePreview(builder, blocks, boxes);
}

inline message::Preview read_preview(const fb::Preview& wired, Checker& check) {
    const auto read_cell = [&](const fb::BlockPos& pos) {
        return check.require(in_world(from_wire(pos)), "a preview is outside the world") ? from_wire(pos) : BlockPos();
    };
    const auto read_block = [&](const fb::PreviewBlock& block) {
        return BlockEdit{read_cell(block.pos()), block.state()};
    };
    const auto read_box = [&](const fb::PreviewBox& box) {
        return Cuboid::around(read_cell(box.low()), read_cell(box.high()));
    };
    return {check.structs(wired.blocks(), limits::preview_blocks, read_block),
            check.structs(wired.boxes(), limits::preview_boxes, read_box)};
}

} // namespace farvox::wire
