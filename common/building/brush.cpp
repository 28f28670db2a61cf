#include "common/building/brush.hpp"

#include "common/base/text.hpp"
#include "common/building/limits.hpp"

namespace farvox {
namespace {

constexpr int32_t brush_margin = 8;    // for a tree's crown, and the columns that smoothing looks at
constexpr int32_t brush_headroom = 48; // for a tree

} // namespace

std::string_view name_of(BrushKind kind) {
    constexpr std::array<std::string_view, 5> names{"raise", "lower", "smooth", "paint", "trees"};
    return names.at(static_cast<size_t>(kind));
}

Result<> Brush::check(const BlockRegistry& blocks) const {
    FARVOX_TRY(check_in_world(centre));
    if (radius < 0 || radius > limits::brush_radius) {
        return fail("a brush's radius is from 0 to {}, not {}", limits::brush_radius, radius);
    }
    if (strength < 1 || strength > limits::brush_strength) {
        return fail("a brush's strength is from 1 to {}, not {}", limits::brush_strength, strength);
    }
    if (tree.size() > limits::asset_name_bytes || !is_plain_text(tree)) {
        return fail("that is not the name of a kind of tree");
    }
    return kind == BrushKind::paint || !mix.empty() ? check_mix(mix, blocks) : Result<>();
}

bool Brush::covers(int32_t x, int32_t z) const {
    const int64_t east = int64_t{x} - centre.x;
    const int64_t south = int64_t{z} - centre.z;
    return east * east + south * south <= int64_t{radius} * (radius + 1);
}

Cuboid Brush::bounds() const {
    const int32_t across = radius + brush_margin;
    const int32_t down = radius + 2 * limits::brush_strength + brush_margin;
    return Cuboid{moved_by(centre, -across, -down, -across),
                  moved_by(centre, across, radius + limits::brush_strength + brush_headroom, across)}
        .clipped_to_world();
}

} // namespace farvox
