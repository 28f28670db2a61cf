// What the debug tools are told about the present frame.
#pragma once

#include "client/render/renderer.hpp"
#include "client/scene/scene.hpp"
#include "client/ui/column_map.hpp"
#include "client/ui/hud.hpp"

namespace farvox::client::ui {

struct NetworkFacts {
    uint32_t round_trip_ms = 0;
    uint64_t bytes_received = 0;
    uint64_t bytes_sent = 0;
    size_t open_requests = 0;
    uint64_t corrections = 0; // of the predicted body
};

struct DebugFacts {
    const Scene& scene;
    const ColumnMap& columns;
    const BlockRegistry& blocks;
    std::span<const Biome> biomes;
    std::span<const Person> people;

    Camera camera;
    glm::dvec3 feet{0};
    std::optional<BlockOutline> aimed;
    double time_of_day = 0;
    NetworkFacts network;
};

// "812 B", "3.4 KiB" or "56.7 MiB".
inline std::string format_bytes(double bytes) {
    if (bytes < limits::kib) {
        return fmt::format("{:.0f} B", bytes);
    }
    return bytes < limits::mib ? fmt::format("{:.1f} KiB", bytes / limits::kib)
                               : fmt::format("{:.1f} MiB", bytes / limits::mib);
}

} // namespace farvox::client::ui
