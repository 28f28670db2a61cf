#include "client/render/gl/pacer.hpp"

namespace farvox::client::gl {

bool Pacer::fills_batch(size_t quads) {
    quads_ += quads;
    return paces_ && quads_ >= batch_quads;
}

// A wait that fails or times out costs only memory.
void Pacer::end_batch() {
    constexpr GLuint64 patience_ns = 1'000'000'000;
    if (fences_[oldest_]) {
        glClientWaitSync(fences_[oldest_].get(), 0, patience_ns);
    }
    fences_[oldest_].reset(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    glFlush();
    oldest_ = (oldest_ + 1) % fences_.size();
    quads_ = 0;
}

} // namespace farvox::client::gl
