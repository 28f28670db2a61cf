#include "common/sim/open_cells.hpp"

namespace farvox {

OpenCells::OpenCells(const BlockSource& world, const Body& body) : world_(world), middle_(block_at(body.centre())) {
    touch(middle_, true);
    touch(block_at(body.eye()), true);
}

bool OpenCells::reaches(BlockPos cell) {
    const std::optional<size_t> index = index_of(cell);
    for (; index && !touched_[*index] && spread_ < queued_; ++spread_) {
        for (const Face face : all_faces) {
            touch(queue_[spread_].beside(face), false);
        }
    }
    return index && touched_[*index];
}

std::optional<size_t> OpenCells::index_of(BlockPos cell) const {
    const int x = cell.x - middle_.x;
    const int y = cell.y - middle_.y;
    const int z = cell.z - middle_.z;
    if (std::abs(x) > radius || std::abs(y) > radius || std::abs(z) > radius) {
        return std::nullopt;
    }
    return ((y + radius) * side + z + radius) * side + x + radius;
}

void OpenCells::touch(BlockPos cell, bool even_if_solid) {
    if (const std::optional<size_t> index = index_of(cell); index && !touched_[*index]) {
        touched_[*index] = true;
        if (const std::optional<StateId> state = world_.block(cell);
            even_if_solid || (state && !world_.registry()[*state].solid)) {
            queue_[queued_++] = cell;
        }
    }
}

} // namespace farvox
