// All terrain quads, in fixed pages of one buffer texture.
#pragma once

#include "client/mesh/quad.hpp"
#include "client/render/gl/objects.hpp"

#include <glm/vec4.hpp>

#include <map>
#include <optional>
#include <vector>

namespace farvox::client {

// A page belongs to one chunk, and a page table says which. So a vertex shader finds its quad and its chunk from
// gl_VertexID alone, and one multi-draw covers any number of chunks.
class QuadPool {
public:
    static constexpr uint32_t page_quads = 64;

    // Pages in a row.
    struct Run {
        uint32_t first_page = 0;
        uint32_t pages = 0;

        uint32_t first_quad() const { return first_page * page_quads; }
    };

    QuadPool();

    // Nothing, if the pool is at its limit.
    std::optional<Run> allocate(size_t quads);
    void release(Run run);

    void write(uint32_t first_quad, std::span<const Quad> quads) { quads_.write(first_quad, quads); }

    // Says whose the pages are, and which dither values their pixels may have.
    void label(Run run, ChunkKey key, glm::vec2 dither_interval);

    size_t bytes() const { return quads_.bytes() + page_table_.bytes(); }

private:
    bool grow(uint32_t extra_pages);

    gl::BufferTexture quads_{gl::Unit::quads, GL_RGBA32UI};
    gl::BufferTexture page_table_{gl::Unit::pages, GL_RGBA32I};
    uint32_t max_pages_;
    uint32_t pages_ = 0;
    std::map<uint32_t, uint32_t> free_runs_; // from first page to length; no two touch
    std::vector<glm::ivec4> labels_;
};

} // namespace farvox::client
