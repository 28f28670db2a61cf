#include "client/render/terrain/multi_draw.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

constexpr uint32_t quad_vertices = 4;
constexpr std::array<uint32_t, 6> quad_pattern{0, 1, 2, 0, 2, 3};
constexpr uint32_t quad_indices = quad_pattern.size();

} // namespace

QuadIndices::QuadIndices() {
    std::vector<uint16_t> indices;
    for (uint32_t quad = 0; quad < max_quads; ++quad) {
        for (const uint32_t vertex : quad_pattern) {
            indices.push_back(static_cast<uint16_t>(quad * quad_vertices + vertex));
        }
    }
    indices_.assign(std::span(indices), GL_STATIC_DRAW);
    bind();
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
}

void MultiDraw::clear() {
    index_counts_.clear();
    base_vertices_.clear();
    index_offsets_.clear();
    quads_ = 0;
}

void MultiDraw::add(uint32_t first_quad, uint32_t count) {
    const auto room_in_last = [this] { return QuadIndices::max_quads - index_counts_.back() / quad_indices; };

    while (count > 0) {
        if (empty() || first_quad != end_quad_ || room_in_last() == 0) {
            index_counts_.push_back(0);
            base_vertices_.push_back(static_cast<GLint>(first_quad * quad_vertices));
            index_offsets_.push_back(nullptr);
        }
        const uint32_t taken = std::min(count, room_in_last());
        index_counts_.back() += static_cast<GLsizei>(taken * quad_indices);
        quads_ += taken;
        count -= taken;
        first_quad += taken;
        end_quad_ = first_quad;
    }
}

void MultiDraw::draw(const QuadIndices& indices, gl::Pacer& pacer) const {
    indices.bind();
    size_t first = 0;
    for (size_t end = 1; end <= index_counts_.size(); ++end) {
        const bool fills_batch = pacer.fills_batch(static_cast<size_t>(index_counts_[end - 1]) / quad_indices);
        if (fills_batch || end == index_counts_.size()) {
            glMultiDrawElementsBaseVertex(GL_TRIANGLES, &index_counts_[first], GL_UNSIGNED_SHORT,
                                          &index_offsets_[first], static_cast<GLsizei>(end - first),
                                          &base_vertices_[first]);
            first = end;
        }
        if (fills_batch) {
            pacer.end_batch();
        }
    }
}

} // namespace farvox::client
