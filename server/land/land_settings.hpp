// The settings for claims and for the world's border.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace farvox::server {

// A square.
struct WorldBorder {
    int32_t radius = 0;
    std::optional<std::array<int32_t, 2>> centre; // X and Z; otherwise the spawn

    bool operator==(const WorldBorder&) const = default;
};

struct LandSettings {
    int32_t claim_quota = 16;      // chunk columns for each player
    int32_t claim_expiry_days = 0; // 0 is never
    std::optional<WorldBorder> border;
};

} // namespace farvox::server
