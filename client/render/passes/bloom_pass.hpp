// The glow around what is brighter than white: shrunk step by step, then spread back up.
#pragma once

#include "client/render/frame/frame.hpp"

namespace farvox::client {

class BloomPass {
public:
    BloomPass();

    // Leaves the glow bound as the next pass's source.
    void draw(const Frame& frame);

    void release();
    size_t bytes() const;

private:
    std::vector<gl::Target> steps_; // each half the size of the one before
};

} // namespace farvox::client
