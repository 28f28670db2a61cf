#include "server/world/fill.hpp"

#include <algorithm>

namespace farvox {
namespace {

constexpr int chunks_per_advance = 6;

} // namespace

Result<> check_in_world(BlockPos pos) {
    if (!in_world(pos)) {
        return fail("{} {} {} is outside the world: X and Z run from -{} to {}, and Y from {} to {}", pos.x, pos.y,
                    pos.z, limits::world_radius_blocks, limits::world_radius_blocks - 1, limits::world_bottom,
                    limits::world_top);
    }
    return {};
}

Result<Fill> Fill::plan(BlockPos corner, BlockPos other_corner, StateId state, Cause cause) {
    FARVOX_TRY(check_in_world(corner));
    FARVOX_TRY(check_in_world(other_corner));
    const auto [low_x, high_x] = std::minmax(corner.x, other_corner.x);
    const auto [low_y, high_y] = std::minmax(corner.y, other_corner.y);
    const auto [low_z, high_z] = std::minmax(corner.z, other_corner.z);

    const auto count = [](int32_t low, int32_t high) { return static_cast<double>(high) - low + 1; };
    const double blocks = count(low_x, high_x) * count(low_y, high_y) * count(low_z, high_z);
    if (blocks > limits::fill_blocks) {
        return fail("that box has {:.0f} blocks, and the limit is {}; fill it in parts", blocks, limits::fill_blocks);
    }
    const double columns =
        count(low_x >> chunk_shift, high_x >> chunk_shift) * count(low_z >> chunk_shift, high_z >> chunk_shift);
    if (columns > limits::fill_columns) {
        return fail("that box lies over {:.0f} columns of chunks, and the limit is {}; fill it in parts", columns,
                    limits::fill_columns);
    }
    return Fill({low_x, low_y, low_z}, {high_x, high_y, high_z}, state, std::move(cause));
}

Result<> Fill::advance(World& world, TimePoint now) {
    for (int count = 0; count < chunks_per_advance && !done(); ++count, move_on()) {
        FARVOX_TRY(world.load_now(next_, now));
        if (const Outcome writable = world.check_writable(next_); writable != Outcome::accepted) {
            return fail("{} ({} blocks were changed before that)", describe(writable), changed_blocks_);
        }
        changed_blocks_ += static_cast<int64_t>(world.edit(next_, edits_in(next_), cause_));
    }
    return {};
}

std::vector<CellEdit> Fill::edits_in(ChunkKey key) const {
    const BlockPos origin = key.block();
    const auto inside = [&](BlockPos pos) {
        const auto clamp = [](int32_t offset) { return std::clamp(offset, 0, chunk_size - 1); };
        return LocalPos{clamp(pos.x - origin.x), clamp(pos.y - origin.y), clamp(pos.z - origin.z)};
    };
    const LocalPos first = inside(low_);
    const LocalPos last = inside(high_);

    std::vector<CellEdit> edits;
    for (int y = first.y; y <= last.y; ++y) {
        for (int z = first.z; z <= last.z; ++z) {
            for (int x = first.x; x <= last.x; ++x) {
                edits.push_back({static_cast<uint16_t>(LocalPos{x, y, z}.index()), state_});
            }
        }
    }
    return edits;
}

// A column at a time, since loading one is the larger cost.
void Fill::move_on() {
    if (++next_.y > chunk_of(high_).y) {
        next_.y = chunk_of(low_).y;
        if (++next_.x > chunk_of(high_).x) {
            next_.x = chunk_of(low_).x;
            ++next_.z;
        }
    }
}

} // namespace farvox
