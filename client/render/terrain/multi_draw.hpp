// Ranges of the quad pool, gathered for one multi-draw.
#pragma once

#include "client/render/gl/pacer.hpp"

#include <vector>

namespace farvox::client {

// The two triangles of each of many quads. Every draw shares it, starting from its own base vertex.
class QuadIndices {
public:
    static constexpr uint32_t max_quads = 16384; // as many as 16-bit indices reach

    QuadIndices();

    void bind() const { glBindVertexArray(array_.name()); }

private:
    gl::VertexArray array_;
    gl::Buffer indices_;
};

class MultiDraw {
public:
    void clear();

    // A range that continues the last one joins it.
    void add(uint32_t first_quad, uint32_t count);

    // In the order of adding, with the program in use.
    void draw(const QuadIndices& indices, gl::Pacer& pacer) const;

    bool empty() const { return quads_ == 0; }
    size_t quads() const { return quads_; }

private:
    std::vector<GLsizei> index_counts_;
    std::vector<GLint> base_vertices_;
    std::vector<const void*> index_offsets_; // all zero
    uint32_t end_quad_ = 0;
    size_t quads_ = 0;
};

} // namespace farvox::client
