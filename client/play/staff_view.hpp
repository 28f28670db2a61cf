// What staff see and do beyond play: the preview that the server sent, and the clicks that ask for a block's history.
#pragma once

#include "client/core/client.hpp"
#include "client/input/input_queue.hpp"
#include "client/mesh/mesh_tables.hpp"
#include "client/render/building_aids.hpp"

namespace farvox::client {

// Gives false for a press that is no such click.
bool inspect_on_click(const InputEvent& press, Client& client, Gaze gaze, TimePoint now);

class PreviewVisuals {
public:
    void update(const PreviewPtr& preview, const MeshTables& tables);

    // Its blocks take the place of a tool's or a ghost's, and its lines join theirs.
    void add_to(BuildingAids& aids) const;

private:
    PreviewPtr shown_;
    PreviewMeshPtr mesh_;
    BlockPos corner_;
    std::vector<GuideLine> lines_;
    mutable std::vector<GuideLine> all_lines_;
};

} // namespace farvox::client
