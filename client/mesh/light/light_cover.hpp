// How much of each side of its cell an opaque model closes to light.
#pragma once

#include "common/voxel/block_state.hpp"

namespace farvox::client {

// Four bits for each side, one for each quarter of it. Opposite sides number their quarters alike, so two neighbours
// close the way between them if together they have all four: a bottom slab beside a top slab does.
class LightCover {
public:
    static constexpr unsigned whole_side = 0b1111;

    LightCover() = default;

    // Not a cube, which lets no light in at all, nor a lamp, which shines on every side.
    static bool may_cover(const BlockState& state);

    // By what is drawn of it.
    explicit LightCover(const BlockState& state);

    // From the lowest bits up, in the order of Face.
    uint32_t quarters() const { return quarters_; }

    unsigned of(Face side) const { return quarters_ >> (4 * static_cast<unsigned>(side)) & whole_side; }
    bool closes(Face side) const { return of(side) == whole_side; }
    FaceMask closed_sides() const {
        FaceMask sides = 0;
        for (const Face side : all_faces) {
            sides |= closes(side) ? face_bit(side) : 0;
        }
        return sides;
    }
    bool empty() const { return quarters_ == 0; }

    bool operator==(const LightCover&) const = default;

private:
    uint32_t quarters_ = 0;
};

} // namespace farvox::client
