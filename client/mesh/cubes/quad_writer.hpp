// Fills a mesh, range by range.
#pragma once

#include "client/mesh/chunk_mesh.hpp"

namespace farvox::client {

// Its room only grows, since making room anew would first clear that.
class QuadWriter {
public:
    void start() {
        layout_ = {};
        size_ = 0;
    }

    // Room for more quads, and for the rest of a vector of them. It is valid until the next call.
    Quad* add(size_t count) {
        constexpr size_t slack = 8;
        size_ += count;
        if (size_ + slack > quads_.size()) [[unlikely]] {
            quads_.resize(size_ + slack);
        }
        return quads_.data() + size_ - count;
    }

    size_t size() const { return size_; }
    std::span<Quad> since(size_t first) { return std::span(quads_).subspan(first, size_ - first); }
    MeshLayout& layout() { return layout_; }

    void end(QuadRange range) { layout_.end(range, size_); }

private:
    MeshLayout layout_;
    std::vector<Quad> quads_;
    size_t size_ = 0;
};

} // namespace farvox::client
