// Fills a mesh, range by range.
#pragma once

#include "client/mesh/chunk_mesh.hpp"

#include <algorithm>
#include <numeric>

namespace farvox::client {

// It writes over the quads that the mesh held, since making room anew would first clear that.
class QuadWriter {
public:
    explicit QuadWriter(ChunkMesh& mesh) : mesh_(mesh) { mesh.layout = {}; }

    // Room for more quads, and for the rest of a vector of them. It is valid until the next call.
    Quad* add(size_t count) {
        constexpr size_t slack = 8;
        size_ += count;
        if (size_ + slack > mesh_.quads.size()) {
            mesh_.quads.resize(size_ + slack);
        }
        return mesh_.quads.data() + size_ - count;
    }

    size_t size() const { return size_; }
    std::span<Quad> since(size_t first) { return {mesh_.quads.data() + first, size_ - first}; }
    MeshLayout& layout() { return mesh_.layout; }

    void end(QuadRange range) { mesh_.layout.starts[static_cast<size_t>(range) + 1] = static_cast<uint32_t>(size_); }

    // A range that was skipped ends where the one before it does.
    void finish() {
        auto& starts = mesh_.layout.starts;
        std::partial_sum(starts.begin(), starts.end(), starts.begin(), std::ranges::max);
        mesh_.quads.resize(size_);
    }

private:
    ChunkMesh& mesh_;
    size_t size_ = 0;
};

} // namespace farvox::client
