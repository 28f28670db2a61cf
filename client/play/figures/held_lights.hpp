// The light of the torches and lanterns that players and creatures hold.
#pragma once

#include "client/play/column_map.hpp"
#include "client/render/frame_input.hpp"

namespace farvox::client {

// Floods the cube around `centre`. What is not loaded is open.
void find_light_reach(const ColumnMap& columns, const BlockRegistry& blocks, BlockPos centre, LightReach& reach);

class HeldLights {
public:
    struct Source {
        uint64_t bearer = 0; // tells it from the others, and stays the same from frame to frame
        glm::dvec3 position{0};
        Rgb levels;
    };

    // Keeps the nearest. At most one of them is flooded anew in a frame.
    void update(std::vector<Source>& sources, const glm::dvec3& camera, const ColumnMap& columns,
                const BlockRegistry& blocks, TimePoint now);

    std::span<const MovingLight> lights() const { return lights_; }

private:
    struct Flood {
        LightReach reach;
        bool is_made = false;
        TimePoint made_at;
    };

    std::unordered_map<uint64_t, Flood> floods_; // by bearer
    std::vector<MovingLight> lights_;
};

} // namespace farvox::client
