// Lists the shown chunks from near to far, with their skirts and whether they are hidden, and the ends of caves.
#pragma once

#include "client/scene/cave_sweep.hpp"
#include "client/scene/horizon.hpp"

namespace farvox::client {

class DrawList {
public:
    void build(const ColumnTree& tree, const glm::dvec3& eye, bool find_hidden, SceneFrame& frame);

private:
    void collect(const ColumnNode& node);
    void add_column(const ColumnTree& tree, const ColumnNode& node, SceneFrame& frame);

    BlockPos eye_;
    bool find_hidden_ = true;
    std::vector<const ColumnNode*> roots_;
    std::vector<const ColumnNode*> shown_;
    CaveSweep caves_;
    Horizon horizon_;
};

} // namespace farvox::client
