// What the debug tools are told about the present frame.
#pragma once

#include "client/play/column_map.hpp"
#include "client/play/frame_snapshot.hpp"
#include "client/play/person.hpp"
#include "client/render/renderer.hpp"
#include "client/scene/scene.hpp"

namespace farvox::client::ui {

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
    NetworkStats network;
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
