// The tiling noise that clouds and waves are made of.
#pragma once

#include "client/render/gl/objects.hpp"

namespace farvox::client {

// Red is fractal noise, and green and blue are its slopes along X and Z, all centred on one half.
gl::Texture make_noise_texture();

} // namespace farvox::client
