#include "client/scene/change_reach.hpp"

#include "client/mesh/light/light_table.hpp"
#include "client/mesh/light_field.hpp"

namespace farvox::client {
namespace {

constexpr int last_cell = chunk_size - 1;

// Cells of one column: X and Z within it, Y from the world's origin. Both corners are included.
struct CellBox {
    Offset low;
    Offset high;
};

struct Ripple {
    CellBox box;
    int light_steps = 0; // how far from the box light can change, in steps along the axes
    bool changes_cells = true;
};

// A mesh depends on the cells and the light of its chunk, and of one layer around that.
void add_ripple(const Ripple& ripple, Reach& reach) {
    const auto steps_to = [](int low, int high, int column) {
        return std::max({0, low - (column + 1) * chunk_size, column * chunk_size - 1 - high});
    };
    const auto& [low, high] = ripple.box;
    for (int dz = -1; dz <= 1; ++dz) {
        for (int dx = -1; dx <= 1; ++dx) {
            const int steps = steps_to(low.x, high.x, dx) + steps_to(low.z, high.z, dz);
            if (steps > ripple.light_steps) {
                continue;
            }
            const int rise = ripple.light_steps - steps + 1;
            ReachedColumn& reached = reach[ColumnsAround::place(dx, dz)];
            reached.chunks.add({(low.y - rise) >> chunk_shift, (high.y + rise) >> chunk_shift});
            reached.touched = reached.touched || (ripple.changes_cells && steps == 0);
        }
    }
}

// Far levels have no flood fill.
int light_steps_of(ColumnKey key) {
    return key.level == 0 ? light_reach - 1 : 0;
}

// As of grass and dirt, a shut door and an open one, or two depths of a stream.
bool treat_light_alike(const BlockState& one, const BlockState& other) {
    const auto is_water = [](const BlockState& state) {
        return state.shape == Shape::liquid && state.look == Look::translucent;
    };
    return one.light == other.light && one.is_opaque_cube() == other.is_opaque_cube() &&
           is_water(one) == is_water(other) && one.liquid == other.liquid && LightCover(one) == LightCover(other) &&
           light_lost_in(one) == light_lost_in(other);
}

void add_sky_changes(const Column& before, const Column& after, Reach& reach) {
    for (int index = 0; index < chunk_area; ++index) {
        const auto [low, high] = std::minmax(before.record->sky_height[index], after.record->sky_height[index]);
        if (low != high) {
            // Open sea lights its water all the way down.
            const int bottom = low == sea_top || high == sea_top ? limits::world_bottom : low;
            const LocalPos cell = LocalPos::from_index(index);
            add_ripple({{{cell.x, bottom, cell.z}, {cell.x, high, cell.z}}, light_steps_of(after.key), false}, reach);
        }
    }
}

void add_chunk_change(const Column& before, const ColumnChange& change, int32_t y, const BlockRegistry& registry,
                      Reach& reach) {
    const Column& after = *change.column;
    const ChunkPtr old_chunk = before.find(y);
    const ChunkPtr new_chunk = after.find(y);
    if (old_chunk == new_chunk || (old_chunk && new_chunk && *old_chunk == *new_chunk)) {
        return;
    }

    const int light_steps = light_steps_of(change.key);
    bool explained = false;
    if (change.key.level == 0 && !before.is_buried(y) && !after.is_buried(y)) {
        for (const BlockPos pos : change.edited) {
            if (chunk_of(pos).y == y) {
                const LocalPos local = local_of(pos);
                const Offset cell{local.x, pos.y, local.z};
                const bool alike = treat_light_alike(registry[*before.at(y, local)], registry[*after.at(y, local)]);
                add_ripple({{cell, cell}, alike ? 0 : light_steps}, reach);
                explained = true;
            }
        }
    }
    if (!explained) {
        add_ripple({{{0, y * chunk_size, 0}, {last_cell, y * chunk_size + last_cell, last_cell}}, light_steps}, reach);
    }
}

} // namespace

Reach reach_of(const Column* before, const ColumnChange& change, const BlockRegistry& registry) {
    Reach reach{};
    if (before == nullptr) {
        reach.fill({ChunkSpan::all(), true});
        return reach;
    }

    const Column& after = *change.column;
    if (before->record != after.record) {
        add_sky_changes(*before, after, reach);
    }
    for (const PlacedChunk& chunk : after.chunks) {
        add_chunk_change(*before, change, chunk.y, registry, reach);
    }
    for (const PlacedChunk& chunk : before->chunks) {
        if (!after.find(chunk.y)) {
            add_chunk_change(*before, change, chunk.y, registry, reach);
        }
    }

    // The floor sets the depth of the skirts around, and biomes, far slopes and far lamps reach into their neighbours.
    if (before->floor != after.floor || (after.key.level > 0 && *before->record != *after.record) ||
        before->record->biome != after.record->biome) {
        for (ReachedColumn& reached : reach) {
            reached.chunks = ChunkSpan::all();
        }
    }
    return reach;
}

} // namespace farvox::client
