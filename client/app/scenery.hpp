// The live view behind the title: a slow turn above a small world of its own, served like any local one.
#pragma once

#include "client/app/connection.hpp"
#include "client/app/landscape.hpp"

namespace farvox::client {

class Scenery {
public:
    Scenery(const Services& services, std::shared_ptr<IoThread> io);

    // Painted hills stand in until the view has arrived, and for good if its server cannot start.
    FrameInput update(TimePoint now);

    // The sky and the painted hills alone.
    static FrameInput stand_in();

private:
    Services services_;
    std::unique_ptr<Connection> connection_;
    std::optional<Landscape> landscape_;
    glm::dvec3 spawn_{0};
    Gaze spawn_gaze_;
    std::optional<TimePoint> arrived_at_;
};

} // namespace farvox::client
