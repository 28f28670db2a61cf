// Keeps a software driver from piling up triangles.
#pragma once

#include "client/render/gl/objects.hpp"

#include <memory>

namespace farvox::client::gl {

// llvmpipe keeps some 300 bytes for each triangle until it is made to rasterise them, and malloc then keeps that peak.
// So it gets them in batches, and may be only a few batches behind. A GPU is left alone.
class Pacer {
public:
    // Counts quads that are about to be drawn. If it gives true, draw them and then call end_batch().
    bool fills_batch(size_t quads);
    void end_batch();

private:
    static constexpr size_t batch_quads = 6000;
    static constexpr size_t batches_in_flight = 3;

    struct DeleteFence {
        void operator()(GLsync fence) const { glDeleteSync(fence); }
    };

    bool paces_ = is_software();
    size_t quads_ = 0;
    std::array<std::unique_ptr<std::remove_pointer_t<GLsync>, DeleteFence>, batches_in_flight> fences_;
    size_t oldest_ = 0;
};

} // namespace farvox::client::gl
