#include "client/mesh/far/far_lamps.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <numeric>

namespace farvox::client {
namespace {

constexpr int reach_shift = 4;

// The brightest of them. So a face looks at a bounded number, whatever a server sends.
constexpr uint32_t most_in_bin = 24;

// For each block that a lamp lies behind a face, its light loses this many more levels.
constexpr int detour_per_block = 3;

} // namespace

void FarLamps::load(const ColumnsAround& around, const BlockRegistry& blocks) {
    level_ = around.centre().key.level;
    bin_shift_ = eighth_shift + std::max(reach_shift - level_, 0);
    const int last_bin = bin_along(chunk_size * eighths);
    lamps_.clear();
    for (int place = 0; place < 9; ++place) {
        const ColumnPtr& column = around.columns[place];
        if (!column || !column->record->detail) {
            continue;
        }
        const glm::ivec3 corner = glm::ivec3(place % 3 - 1, 0, place / 3 - 1) * (chunk_size * eighths);
        for (const FarLamp& lamp : column->record->detail->lamps) {
            const glm::ivec3 at = corner + glm::ivec3(lamp.place[0], lamp.place[1], lamp.place[2]);
            const Rgb light = blocks[lamp.state].light;
            if (bin_along(std::min(at.x, at.z)) >= 0 && bin_along(std::max(at.x, at.z)) <= last_bin) {
                lamps_.push_back({bin_along(at.z) * far_side + bin_along(at.x), at,
                                  glm::ivec3(light.r, light.g, light.b) - int{lamp.loss}});
            }
        }
    }
    if (lamps_.empty()) {
        return;
    }
    std::ranges::stable_sort(lamps_, {}, [](const Source& lamp) {
        return std::pair(lamp.bin, -std::max({lamp.light.r, lamp.light.g, lamp.light.b}));
    });
    first_.assign(far_lines + 1, 0);
    for (const Source& lamp : lamps_) {
        ++first_[lamp.bin + 1];
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
}

PackedLight FarLamps::light_on(Face face, glm::ivec3 low, glm::ivec3 high) const {
    constexpr int last_place = chunk_size * eighths - 1;

    const int axis = axis_of(face);
    const glm::ivec3 middle = (low + high) / 2;
    const int own_bin =
        bin_along(std::clamp(middle.z, 0, last_place)) * far_side + bin_along(std::clamp(middle.x, 0, last_place));
    const glm::ivec3 size = high - low;
    const int spread = (size.x + size.y + size.z) / 4; // about the mean distance from its middle

    glm::ivec3 brightest(0);
    for (int near = 0; near < 9; ++near) {
        const int bin = own_bin + (near / 3 - 1) * far_side + near % 3 - 1;
        for (uint32_t at = first_[bin]; at < std::min(first_[bin + 1], first_[bin] + most_in_bin); ++at) {
            const Source& lamp = lamps_[at];
            const glm::ivec3 off = glm::abs(lamp.place - middle);
            const int behind = std::max((middle[axis] - lamp.place[axis]) * step_of(face, axis) - 1, 0);
            const int distance = std::max(off.x + off.y + off.z, spread) + detour_per_block * behind;
            brightest = glm::max(brightest, lamp.light - ((distance << level_) >> eighth_shift));
        }
    }
    return static_cast<PackedLight>(brightest.r << 4U | brightest.g << 8U | brightest.b << 12U);
}

} // namespace farvox::client
