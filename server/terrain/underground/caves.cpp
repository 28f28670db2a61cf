#include "server/terrain/underground/caves.hpp"

#include "server/terrain/noise/curves.hpp"
#include "server/terrain/noise/dice.hpp"
#include "server/terrain/noise/simplex.hpp"

#include <optional>

namespace farvox::server {
namespace {

constexpr int box_area = box_width * box_width;

constexpr int knots = chunk_size / box_width + 1; // along X and Z
constexpr int knot_layer = knots * knots;
constexpr int layers = chunk_size / box_height + 1;

constexpr float fade_blocks = 32;

constexpr LocalPos position_of(int knot) {
    return {knot % knots * box_width, knot / knot_layer * box_height, knot / knots % knots * box_width};
}

Points lattice_of(ChunkKey key) {
    const BlockPos origin = key.block();
    Points points;
    for (std::vector<int32_t>* axis : {&points.x, &points.y, &points.z}) {
        axis->reserve(size_t{layers} * knot_layer + widest_vector_floats);
        axis->resize(size_t{layers} * knot_layer);
    }
    for (int knot = 0; knot < layers * knot_layer; ++knot) {
        points.x[knot] = origin.x + position_of(knot).x;
        points.y[knot] = origin.y + position_of(knot).y;
        points.z[knot] = origin.z + position_of(knot).z;
    }
    points.pad();
    return points;
}

// One field inside one box.
class Interpolation {
public:
    Interpolation(const Field& field, int knot) : bottom_(face(&field[knot])), top_(face(&field[knot + knot_layer])) {}

    float at(int cell, float rise) const { return blend(bottom_[cell], top_[cell], rise); }

private:
    using Layer = std::array<float, box_area>;

    static Layer face(const float* corner) {
        constexpr std::array<float, box_width> shares{0, 0.125F, 0.25F, 0.375F, 0.5F, 0.625F, 0.75F, 0.875F};
        std::array<float, box_width> north;
        std::array<float, box_width> south;
        for (int x = 0; x < box_width; ++x) {
            north[x] = blend(corner[0], corner[1], shares[x]);
            south[x] = blend(corner[knots], corner[knots + 1], shares[x]);
        }
        Layer layer;
        for (int z = 0; z < box_width; ++z) {
            for (int x = 0; x < box_width; ++x) {
                layer[z * box_width + x] = blend(north[x], south[x], shares[z]);
            }
        }
        return layer;
    }

    Layer bottom_;
    Layer top_;
};

// Scaled so that a tunnel is where a * a + b * b < 1, and a cavern where `cavern` > 0.
struct CaveFields {
    Field a;
    Field b;
    Field cavern;
};

struct Filling {
    int32_t first_y = 0; // of the chunk
    int lava_below = 0;
    StateId lava = air;
};

// Boxes are numbered by their lowest knots. Those past a chunk's side are numbered too, so that loops need no branch.
constexpr int box_count = (layers - 1) * knot_layer - knots - 1;

// What is interpolated in a box lies between the values at its corners.
struct Ranges {
    explicit Ranges(const Field& field) {
        std::copy_n(field.begin(), box_count, low.begin());
        high = low;
        for (const int step :
             {1, knots, knots + 1, knot_layer, knot_layer + 1, knot_layer + knots, knot_layer + knots + 1}) {
            const float* __restrict corners = &field[step];
            for (int box = 0; box < box_count; ++box) {
                low[box] = corners[box] < low[box] ? corners[box] : low[box];
                high[box] = corners[box] > high[box] ? corners[box] : high[box];
            }
        }
    }

    float least_squared(int box) const { return squared(limited(0, low[box], high[box])); }

    std::array<float, box_count> low;
    std::array<float, box_count> high;
};

// Most boxes with a tunnel have no cavern, and spare a third of the work.
template <bool with_cavern>
void carve_box(const CaveFields& fields, int knot, const Filling& filling, const Surface& surface, Cells& cells) {
    const Interpolation a(fields.a, knot);
    const Interpolation b(fields.b, knot);
    const std::optional<Interpolation> cavern =
        with_cavern ? std::optional(Interpolation(fields.cavern, knot)) : std::nullopt;
    const LocalPos corner = position_of(knot);

    for (int dy = 0; dy < box_height; ++dy) {
        const float rise = static_cast<float>(dy) / box_height;
        const auto y = static_cast<int16_t>(filling.first_y + corner.y + dy);

        // A cell is hollow if its `reach` is below the top of the caves there, which makes the second loop one select.
        std::array<int16_t, box_area> reach;
        for (int cell = 0; cell < box_area; ++cell) {
            const float tunnel = 1 - squared(a.at(cell, rise)) - squared(b.at(cell, rise));
            const float hall = with_cavern ? cavern->at(cell, rise) : 0;
            reach[cell] = (tunnel > hall ? tunnel : hall) > 0 ? y : std::numeric_limits<int16_t>::max();
        }

        const StateId hollow = y < filling.lava_below ? filling.lava : air;
        for (int dz = 0; dz < box_width; ++dz) {
            const LocalPos first{corner.x, corner.y + dy, corner.z + dz};
            StateId* __restrict row = &cells[first.index()];
            const int16_t* __restrict cave_top = &surface.cave_top[first.column_index()];
#pragma GCC unroll 1 // unrolled first, the loop is never vectorised
            for (int dx = 0; dx < box_width; ++dx) {
                const StateId old = row[dx];
                row[dx] = reach[dz * box_width + dx] < cave_top[dx] ? hollow : old;
            }
        }
    }
}

} // namespace

Caves::Caves(uint64_t seed, const UndergroundData& data)
    : data_(data), tunnel_a_(seed_for(seed, "tunnel a"), {130}, 1.4F),
      tunnel_b_(seed_for(seed, "tunnel b"), {105}, 1.4F), caverns_(seed_for(seed, "caverns"), {170, 3, 0.45F}, 1.9F) {}

bool Caves::reach(int32_t chunk_y) const {
    return (chunk_y + 1) * chunk_size > data_.cave_bottom && chunk_y * chunk_size < data_.cave_top;
}

float Caves::strength(int32_t y) const {
    return ramp(0, fade_blocks, static_cast<float>(std::min(y - data_.cave_bottom, data_.cave_top - y)));
}

// Each noise is 0 on a surface, and two surfaces cross in a line: the tunnel's axis. A box is skipped when the ranges
// of its corners show that no cell inside can be hollow, which never changes the result.
Hollows Caves::carve(ChunkKey key, const Surface& surface, Cells& cells) const {
    constexpr float shallow_penalty = 0.45F; // caverns are rare near sea level and above it
    constexpr float full_depth = -70;

    FARVOX_ASSERT(key.level == 0);
    const int32_t first_y = key.y * chunk_size;
    if (!reach(key.y) || std::ranges::max(surface.cave_top) <= first_y) {
        return {};
    }

    const Points lattice = lattice_of(key);
    CaveFields fields{tunnel_a_(lattice), tunnel_b_(lattice), caverns_(lattice)};
    for (int layer = 0; layer < layers; ++layer) {
        const int32_t y = first_y + layer * box_height;
        const float scale = 1 / std::max(data_.tunnel_width * strength(y), 1e-6F);
        const float threshold =
            data_.cavern_above + shallow_penalty * ramp(full_depth, 0, static_cast<float>(y)) + 2 * (1 - strength(y));
        for (int knot = layer * knot_layer; knot < (layer + 1) * knot_layer; ++knot) {
            fields.a[knot] *= scale;
            fields.b[knot] *= scale;
            fields.cavern[knot] -= threshold;
        }
    }

    const Ranges a(fields.a);
    const Ranges b(fields.b);
    const Ranges cavern(fields.cavern);
    const Filling filling{first_y, data_.lava_below, data_.lava};
    Hollows carved;
    for (int box = 0; box < box_count; ++box) {
        const bool has_cavern = cavern.high[box] > 0;
        if (!has_cavern && a.least_squared(box) + b.least_squared(box) >= 1) {
            continue;
        }
        if (const LocalPos corner = position_of(box); corner.x < chunk_size && corner.z < chunk_size) {
            (has_cavern ? carve_box<true> : carve_box<false>)(fields, box, filling, surface, cells);
            carved.add(corner);
        }
    }
    return carved;
}

} // namespace farvox::server
