#include "client/ui/debug/outlines.hpp"

#include "common/sim/collision.hpp"

#include <algorithm>

namespace farvox::client::ui {
namespace {

constexpr Rgb own_chunk_colour{255, 230, 60};
constexpr Rgb near_chunk_colour{90, 170, 255};
constexpr Rgb body_colour{255, 255, 255};
constexpr Rgb obstacle_colour{80, 255, 140};
constexpr double obstacle_range_blocks = 3;

} // namespace

void outline_chunk(DebugLines& lines, ChunkKey key, Rgb colour) {
    const glm::dvec3 corner = corner_of(key.block());
    lines.add_box(corner, corner + static_cast<double>(key.column().width_blocks()), colour);
}

void outline_near_chunks(DebugLines& lines, const DebugFacts& facts) {
    const ChunkKey own = chunk_of(block_at(facts.feet));
    for (const Face face : all_faces) {
        outline_chunk(lines, own.beside(face), near_chunk_colour);
    }
    outline_chunk(lines, own, own_chunk_colour);
}

void outline_levels(DebugLines& lines, const DebugFacts& facts) {
    constexpr LocalPos middle{chunk_size / 2, 0, chunk_size / 2};
    for (const ColumnKey key : facts.scene.shown_columns()) {
        if (const auto column = facts.columns.find(key); column != facts.columns.end()) {
            const int surface = column->second->record->sky_height[middle.column_index()];
            outline_chunk(lines, key.chunk(surface >> chunk_shift), level_colours[key.level]);
        }
    }
}

void outline_collision_boxes(DebugLines& lines, const DebugFacts& facts) {
    for (const Person& person : facts.people) {
        if (person.feet) {
            const Bounds body = Bounds::of_body(*person.feet);
            lines.add_box(body.min, body.max, body_colour);
        }
    }

    const auto is_exposed = [&](BlockPos pos) {
        return !std::ranges::all_of(all_faces, [&](Face face) {
            return facts.blocks[block_in(facts.columns, pos.beside(face)).value_or(air)].is_opaque_cube();
        });
    };
    Bounds{facts.feet - obstacle_range_blocks, facts.feet + obstacle_range_blocks}.for_each_cell([&](BlockPos pos) {
        const BlockState& state = facts.blocks[block_in(facts.columns, pos).value_or(air)];
        if (state.solid && is_exposed(pos)) {
            for (const Box& box : state.collision_boxes()) {
                const Bounds bounds = Bounds::of_box(pos, box);
                lines.add_box(bounds.min, bounds.max, obstacle_colour);
            }
        }
    });
}

} // namespace farvox::client::ui
