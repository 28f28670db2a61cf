#include "client/scene/cave_sweep.hpp"

namespace farvox::client {

int32_t CaveSweep::first_visit(ColumnKey key) const {
    const int32_t x = key.x - eye_.x + radius;
    const int32_t z = key.z - eye_.z + radius;
    return key.level == 0 && x >= 0 && x < width && z >= 0 && z < width ? firsts_[z * width + x] : absent;
}

// Gives each column the same heights, which end in open sky. False if the eye's own column is not shown at level 0.
bool CaveSweep::lay_out(std::span<const ColumnNode* const> shown) {
    const int32_t eye_y = std::clamp(eye_.y, lowest_chunk(0), highest_chunk(0) + 1);
    eye_.y = eye_y;
    heights_ = {eye_y, eye_y};
    for (const ColumnNode* node : shown) {
        if (takes_part(node)) {
            heights_.add({node->meshes.extent().first, node->meshes.extent().last + 1});
        }
    }

    firsts_.fill(absent);
    int32_t count = 0;
    for (const ColumnNode* node : shown) {
        const int32_t x = node->key.x - eye_.x;
        const int32_t z = node->key.z - eye_.z;
        if (takes_part(node) && std::max(std::abs(x), std::abs(z)) <= radius) {
            firsts_[(z + radius) * width + x + radius] = count;
            count += heights_.last - heights_.first + 1;
        }
    }
    visits_.assign(static_cast<size_t>(count), {});
    return first_visit(eye_.column()) != absent;
}

void CaveSweep::sweep(std::span<const ColumnNode* const> shown, BlockPos eye) {
    eye_ = chunk_of(eye);
    sees_out_ = !lay_out(shown);
    if (sees_out_) {
        firsts_.fill(absent);
        return;
    }

    for (const ColumnNode* node : shown) {
        if (first_visit(node->key) != absent) {
            sweep_column(*node);
        }
    }
}

void CaveSweep::sweep_column(const ColumnNode& node) {
    // Sight comes in through the sides that face the eye, and leaves level 0 where the others have no neighbour.
    struct Inlet {
        Face face = Face::west;
        int32_t first = absent;
    };
    std::array<Inlet, 2> inlets;
    size_t inlet_count = 0;
    FaceMask outlets = 0;
    for (const Face face : skirt_faces) {
        const int32_t first = first_visit(node.key.chunk(0).beside(face).column());
        if (step_of(face, 0) * (eye_.x - node.key.x) + step_of(face, 2) * (eye_.z - node.key.z) > 0) {
            inlets[inlet_count++] = {face, first};
        } else if (first == absent) {
            outlets |= face_bit(face);
        }
    }

    const int32_t first = first_visit(node.key);
    const auto leaves = [&](int32_t column, int32_t y, Face face) {
        return column == absent || (visits_[column + y - heights_.first].exits & face_bit(face)) != 0;
    };
    const auto visit = [&](int32_t y) {
        Visit& here = visits_[first + y - heights_.first];
        for (const Inlet& inlet : std::span(inlets).first(inlet_count)) {
            here.entries |= leaves(inlet.first, y, opposite(inlet.face)) ? face_bit(inlet.face) : 0;
        }
        if (y != eye_.y) {
            const Face towards_eye = y > eye_.y ? Face::down : Face::up;
            here.entries |=
                leaves(first, y + step_of(towards_eye, 1), opposite(towards_eye)) ? face_bit(towards_eye) : 0;
        }

        const Passages& passages = node.meshes.passages(y);
        for_each_bit(unsigned{here.entries}, [&](int face) { here.exits |= passages[face]; });
        if (node.key.chunk(y) == eye_) {
            here = {every_face, every_face};
        }
        sees_out_ = sees_out_ || (here.exits & outlets) != 0 || (y == heights_.last && here.entries != 0);
    };

    for (int32_t y = eye_.y; y <= heights_.last; ++y) {
        visit(y);
    }
    for (int32_t y = eye_.y - 1; y >= heights_.first; --y) {
        visit(y);
    }
}

bool CaveSweep::reaches(ChunkKey key) const {
    const int32_t first = first_visit(key.column());
    return first == absent ? sees_out_ : visits_[first + key.y - heights_.first].entries != 0;
}

} // namespace farvox::client
