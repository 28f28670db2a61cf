// The live view behind the title: a slow turn above a small world of its own, served like any local one.
#pragma once

#include "client/lobby/connection.hpp"
#include "client/play/terrain_view.hpp"

namespace farvox::client {

class TitlePanorama {
public:
    TitlePanorama(const Services& services, const Path& profile, std::shared_ptr<IoThread> io);

    // The sky alone until the view has arrived, and for good if its server cannot start.
    FrameInput update(TimePoint now);

    // Goes from 0 to 1 once the view has arrived, for whatever stood in for it to make way.
    float revealed(TimePoint now) const;

    static FrameInput sky();

private:
    Services services_;
    std::unique_ptr<Connection> connection_;
    std::optional<TerrainView> terrain_;
    glm::dvec3 spawn_{0};
    Gaze spawn_gaze_;
    TimePoint started_at_ = clock_now();
    std::optional<TimePoint> arrived_at_;
};

} // namespace farvox::client
