#include "server/terrain/features/feature_table.hpp"

#include <algorithm>

namespace farvox::server {

FeatureData read_feature(const DataValue& table, const ReadBlock& block) {
    constexpr int tallest = 32;
    const std::vector<DataValue> heights = table["height"].items(2, 2);
    const int min_height = heights[0].integer(1, tallest);
    const auto block_or_air = [&](const DataValue& name) { return name ? block(name) : air; };
    std::vector<StateId> body;
    std::ranges::transform(table["body"].items(1, limits::terrain_list_items), std::back_inserter(body), block);
    return {.name = table["name"].own_name(),
            .shape = static_cast<FeatureShape>(
                table["shape"].choice({"broadleaf", "conifer", "palm", "cactus", "boulder", "ruin"})),
            .body = std::move(body),
            .leaves = block_or_air(table["leaves"]),
            .cap = block_or_air(table["cap"]),
            .min_height = min_height,
            .max_height = heights[1].integer(min_height, tallest),
            .radius = table["radius"].number(1, 7),
            .stretch = table["stretch"].number_or(1, 0.2F, 3),
            .bare = table["bare"].number_or(0.2F, 0, 0.9F),
            .branches = table["branches"].integer_or(0, 0, 8),
            .girth = table["girth"].integer_or(1, 1, 2),
            .droop = table["droop"].integer_or(0, 0, 8),
            .max_slope = table["max_slope"].number_or(1, 0, 10)};
}

} // namespace farvox::server
