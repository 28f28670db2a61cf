// Fills a mesh, range by range.
#pragma once

#include "client/mesh/chunk_mesh.hpp"

#include <algorithm>
#include <numeric>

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

    void end(QuadRange range) { layout_.starts[static_cast<size_t>(range) + 1] = static_cast<uint32_t>(size_); }

    // A range that was skipped ends where the one before it does.
    void finish() {
        std::partial_sum(layout_.starts.begin(), layout_.starts.end(), layout_.starts.begin(), std::ranges::max);
    }

private:
    MeshLayout layout_;
    std::vector<Quad> quads_;
    size_t size_ = 0;
};

} // namespace farvox::client
