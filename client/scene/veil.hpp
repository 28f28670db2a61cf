// Keeps the holes of a view that is still loading out of sight: the land fades out before the nearest one.
#pragma once

#include "client/scene/column_tree.hpp"
#include "common/voxel/view.hpp"

#include <optional>

namespace farvox::client {

// It closes at once, on joining or after a teleport, and opens smoothly. A hole that stays for long is shown as it is,
// or one lost column would hide all the land.
class Veil {
public:
    // `top_columns` are those that the view wants of its top level. Gives SceneFrame::whole_blocks.
    std::optional<float> update(const ColumnTree& tree, const View& view, std::span<const ColumnKey> top_columns,
                                Duration frame_time);

    void open() { radius_.reset(); }

private:
    std::optional<float> radius_;
    double last_hole_ = 0;
    Duration hole_age_{};
};

} // namespace farvox::client
