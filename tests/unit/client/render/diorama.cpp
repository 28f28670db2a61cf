#include "tests/unit/client/render/diorama.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <map>

namespace farvox::client {

Column Diorama::column(ColumnKey key) const {
    ColumnRecord record;
    record.sky_height.fill(-1);
    std::map<int32_t, std::vector<CellEdit>> edits{{-1, {}}};

    const glm::ivec3 origin(key.x * chunk_size, 0, key.z * chunk_size);
    for (const Filled& box : boxes_) {
        const glm::ivec3 low = (glm::ivec3(box.low.x, box.low.y, box.low.z) >> key.level) - origin;
        const glm::ivec3 high = (glm::ivec3(box.high.x, box.high.y, box.high.z) >> key.level) - origin;
        for (int x = std::max(low.x, 0); x <= std::min(high.x, chunk_size - 1); ++x) {
            for (int z = std::max(low.z, 0); z <= std::min(high.z, chunk_size - 1); ++z) {
                for (int y = low.y; y <= high.y; ++y) {
                    const LocalPos cell{x, y & (chunk_size - 1), z};
                    edits[y >> chunk_shift].push_back({static_cast<uint16_t>(cell.index()), box.state});
                }
                int16_t& sky = record.sky_height[LocalPos{x, 0, z}.column_index()];
                sky = (*registry_)[box.state].blocks_sky ? std::max<int16_t>(sky, static_cast<int16_t>(high.y)) : sky;
            }
        }
    }

    Column column{.key = key, .record = std::make_shared<const ColumnRecord>(record), .floor = -1};
    for (const auto& [y, chunk_edits] : edits) {
        const Chunk plain(y < 0 ? floor_ : air);
        column.put(y, share(chunk_edits.empty() ? plain : plain.with(chunk_edits)));
    }
    return column;
}

glm::vec3 mean_colour(const Image& picture, glm::ivec2 centre, int radius) {
    FARVOX_ASSERT(std::min({centre.x, centre.y, picture.width - 1 - centre.x, picture.height - 1 - centre.y}) >=
                  radius);
    glm::vec3 sum(0);
    for (int y = centre.y - radius; y <= centre.y + radius; ++y) {
        for (int x = centre.x - radius; x <= centre.x + radius; ++x) {
            sum += glm::vec3(picture.at(x, y).r, picture.at(x, y).g, picture.at(x, y).b);
        }
    }
    return sum / static_cast<float>((2 * radius + 1) * (2 * radius + 1));
}

float brightness(const Image& picture, glm::ivec2 centre, int radius) {
    return glm::dot(mean_colour(picture, centre, radius), glm::vec3(1.0F / 3));
}

int differing_pixels(const Image& a, const Image& b, int tolerance) {
    FARVOX_ASSERT(a.pixels.size() == b.pixels.size());
    int count = 0;
    for (size_t index = 0; index < a.pixels.size(); ++index) {
        const Rgba p = a.pixels[index];
        const Rgba q = b.pixels[index];
        count += std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) > tolerance ? 1 : 0;
    }
    return count;
}

} // namespace farvox::client
