// The ways in which a block can be turned, laid down, mirrored and flipped within its cell.
#pragma once

#include "server/content/data_file.hpp"

namespace farvox::server {

// One of the 48 symmetries of a cube, as the face that each face goes to.
class Orientation {
public:
    static Orientation turn(int quarters); // clockwise from above
    static Orientation mirror(int axis);
    static Orientation lay(int axis); // the bottom goes to the low end of the axis

    // This one first.
    Orientation then(const Orientation& next) const;

    Face operator()(Face face) const { return images_[static_cast<size_t>(face)]; }
    FaceMask operator()(FaceMask faces) const;
    Box operator()(const Box& box) const;
    ModelQuad operator()(ModelQuad quad) const;

    auto operator<=>(const Orientation&) const = default;

private:
    bool is_reflection() const;

    std::array<Face, face_count> images_ = all_faces;
};

// A block that is flipped keeps its top texture on top, and its second cell where it was.
struct Reorientation {
    Orientation shape;
    Orientation surface;

    // From the keys `mirror`, `lay`, `turn` and `flip`, in that order.
    static Reorientation read(const DataValue& table);

    Reorientation then(const Reorientation& next) const { return {shape.then(next.shape), surface.then(next.surface)}; }

    // Moves all of a state but its model.
    void apply(BlockState& state) const;

    auto operator<=>(const Reorientation&) const = default;
};

} // namespace farvox::server
