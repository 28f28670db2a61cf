// The picture that the list of worlds shows of each.
#pragma once

#include "common/asset/pixels.hpp"
#include "common/base/files.hpp"

namespace farvox::client {

constexpr int world_picture_width = 320;
constexpr int world_picture_height = 180;

inline Path world_picture_in(const Path& world_folder) {
    return world_folder / "picture.png";
}

// Of the middle of a frame of any size.
Result<> save_world_picture(const Path& file, const Image& frame);
Result<Image> load_world_picture(const Path& file);

// For a world that has none: hills in pixel art, which differ with the name.
Image stand_in_picture(std::string_view name);

} // namespace farvox::client
