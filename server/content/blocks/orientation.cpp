#include "server/content/blocks/orientation.hpp"

#include "common/voxel/block_transform.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr std::array positive_faces{Face::east, Face::up, Face::south};

bool is_positive(Face face) {
    return face == positive_faces[axis_of(face)];
}

} // namespace

Orientation Orientation::turn(int quarters) {
    Orientation result;
    std::ranges::transform(all_faces, result.images_.begin(), [&](Face face) { return turned(face, quarters); });
    return result;
}

Orientation Orientation::mirror(int axis) {
    Orientation result;
    std::swap(result.images_[2 * axis], result.images_[2 * axis + 1]);
    return result;
}

Orientation Orientation::lay(int axis) {
    Orientation result;
    std::swap(result.images_[2 * axis], result.images_[static_cast<size_t>(Face::down)]);
    std::swap(result.images_[2 * axis + 1], result.images_[static_cast<size_t>(Face::up)]);
    return result;
}

Orientation Orientation::then(const Orientation& next) const {
    Orientation result;
    for (size_t face = 0; face < face_count; ++face) {
        result.images_[face] = next(images_[face]);
    }
    return result;
}

FaceMask Orientation::operator()(FaceMask faces) const {
    FaceMask moved = 0;
    for (unsigned face = 0; faces >> face != 0; ++face) {
        moved |= (faces >> face & 1U) != 0 ? face_bit(images_[face]) : 0;
    }
    return moved;
}

// Only a box that stays upright may reach above its cell.
Box Orientation::operator()(const Box& box) const {
    Box moved;
    for (int axis = 0; axis < 3; ++axis) {
        const Face to = (*this)(positive_faces[axis]);
        const int high = to == Face::up ? box.max[axis] : std::min<int>(box.max[axis], box_units);
        const int low = std::min<int>(box.min[axis], high);
        moved.min[axis_of(to)] = static_cast<uint8_t>(is_positive(to) ? low : box_units - high);
        moved.max[axis_of(to)] = static_cast<uint8_t>(is_positive(to) ? high : box_units - low);
    }
    return moved;
}

ModelQuad Orientation::operator()(ModelQuad quad) const {
    for (ModelPoint& corner : quad.corners) {
        const ModelPoint from = corner;
        for (int axis = 0; axis < 3; ++axis) {
            const Face to = (*this)(positive_faces[axis]);
            corner[axis_of(to)] = static_cast<uint16_t>(is_positive(to) ? from[axis] : model_units - from[axis]);
        }
    }
    return is_reflection() ? reversed(quad) : quad;
}

// Each axis that is reversed is one, and so is an exchange of two axes.
bool Orientation::is_reflection() const {
    bool is_odd = axis_of((*this)(Face::up)) != (axis_of((*this)(Face::east)) + 1) % 3;
    for (const Face face : positive_faces) {
        is_odd = is_odd == is_positive((*this)(face));
    }
    return is_odd;
}

Reorientation Reorientation::read(const DataValue& table) {
    Orientation surface = table["mirror"].flag_or(false) ? Orientation::mirror(0) : Orientation();
    if (const DataValue axis = table["lay"]) {
        surface = surface.then(Orientation::lay(axis.choice({"x", "z"}) == 0 ? 0 : 2));
    }
    surface = surface.then(Orientation::turn(table["turn"].integer_or(0, 0, 3)));
    return {table["flip"].flag_or(false) ? surface.then(Orientation::mirror(1)) : surface, surface};
}

void Reorientation::apply(BlockState& state) const {
    for (std::vector<Box>* boxes : {&state.boxes, &state.collision}) {
        for (Box& box : *boxes) {
            box = shape(box);
        }
    }
    state.supports = shape(state.supports);
    state.join_sides = shape(state.join_sides);
    if (state.other_part) {
        state.other_part->side = surface(state.other_part->side);
    }
    if (std::adjacent_find(state.textures.begin(), state.textures.end(), std::not_equal_to()) != state.textures.end()) {
        std::array<std::string, face_count> textures = std::move(state.textures);
        for (const Face face : all_faces) {
            state.textures[static_cast<size_t>(surface(face))] = std::move(textures[static_cast<size_t>(face)]);
        }
    }
}

} // namespace farvox::server
