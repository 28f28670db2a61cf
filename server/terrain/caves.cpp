#include "server/terrain/caves.hpp"

#include "server/terrain/curves.hpp"
#include "server/terrain/dice.hpp"

namespace farvox {
namespace {

constexpr int box_size = 4;
constexpr int box_area = box_size * box_size;
constexpr int boxes = chunk_size / box_size; // along a chunk's side
constexpr int knots = boxes + 1;
constexpr int knot_layer = knots * knots;

constexpr float fade_blocks = 32;

Points lattice_of(ChunkKey key) {
    const BlockPos origin = key.block();
    Points points;
    for (std::vector<int32_t>* axis : {&points.x, &points.y, &points.z}) {
        axis->resize(size_t{knots} * knot_layer);
    }
    for (int knot = 0; knot < knots * knot_layer; ++knot) {
        points.x[knot] = origin.x + knot % knots * box_size;
        points.y[knot] = origin.y + knot / knot_layer * box_size;
        points.z[knot] = origin.z + knot / knots % knots * box_size;
    }
    points.pad();
    return points;
}

// For each box, by its first knot, the bits that any of its eight knots has.
std::vector<uint8_t> gather_corners(std::vector<uint8_t> bits) {
    for (const size_t step : {1, knots, knot_layer}) {
        for (size_t knot = 0; knot + step < bits.size(); ++knot) {
            bits[knot] |= bits[knot + step];
        }
    }
    return bits;
}

// One field inside one box.
class Interpolation {
public:
    Interpolation(const Field& field, int knot) : bottom_(face(&field[knot])), top_(face(&field[knot + knot_layer])) {}

    float at(int cell, float rise) const { return blend(bottom_[cell], top_[cell], rise); }

private:
    using Layer = std::array<float, box_area>;

    static Layer face(const float* corner) {
        constexpr std::array<float, box_size> shares{0, 0.25F, 0.5F, 0.75F};
        Layer layer;
        for (int z = 0; z < box_size; ++z) {
            const float west = blend(corner[0], corner[knots], shares[z]);
            const float east = blend(corner[1], corner[knots + 1], shares[z]);
            for (int x = 0; x < box_size; ++x) {
                layer[z * box_size + x] = blend(west, east, shares[x]);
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

void carve_box(const CaveFields& fields, LocalPos box, const Filling& filling, const Surface& surface, Cells& cells) {
    const int knot = box.y * knot_layer + box.z * knots + box.x;
    const Interpolation a(fields.a, knot);
    const Interpolation b(fields.b, knot);
    const Interpolation cavern(fields.cavern, knot);

    for (int dy = 0; dy < box_size; ++dy) {
        const float rise = static_cast<float>(dy) / box_size;
        std::array<float, box_area> openness;
        for (int cell = 0; cell < box_area; ++cell) {
            const float tunnel = 1 - squared(a.at(cell, rise)) - squared(b.at(cell, rise));
            const float hall = cavern.at(cell, rise);
            openness[cell] = tunnel > hall ? tunnel : hall;
        }

        const LocalPos first{box.x * box_size, box.y * box_size + dy, box.z * box_size};
        const int y = filling.first_y + first.y;
        const StateId hollow = y < filling.lava_below ? filling.lava : air;
        for (int dz = 0; dz < box_size; ++dz) {
            StateId* row = &cells[first.index() + dz * chunk_size];
            const int16_t* cave_top = &surface.cave_top[first.column_index() + dz * chunk_size];
            for (int dx = 0; dx < box_size; ++dx) {
                const float open = y < cave_top[dx] ? openness[dz * box_size + dx] : 0;
                row[dx] = open > 0 ? hollow : row[dx];
            }
        }
    }
}

// Whether a cave can touch each box, by its first knot. What is interpolated lies between the values at the knots.
std::vector<uint8_t> boxes_near_caves(const CaveFields& fields) {
    constexpr uint8_t tunnel_bits = 0b1111;
    std::vector<uint8_t> bits(fields.a.size());
    for (size_t knot = 0; knot < bits.size(); ++knot) {
        bits[knot] = (fields.a[knot] < 1 ? 1 : 0) | (fields.a[knot] > -1 ? 2 : 0) | (fields.b[knot] < 1 ? 4 : 0) |
                     (fields.b[knot] > -1 ? 8 : 0) | (fields.cavern[knot] > 0 ? 16 : 0);
    }
    bits = gather_corners(std::move(bits));
    for (uint8_t& box : bits) {
        box = box >= tunnel_bits ? 1 : 0;
    }
    return bits;
}

} // namespace

Caves::Caves(uint64_t seed, const UndergroundData& data)
    : data_(data), tunnel_a_(seed_for(seed, "tunnel a"), {130}, 1.4F),
      tunnel_b_(seed_for(seed, "tunnel b"), {105}, 1.4F), caverns_(seed_for(seed, "caverns"), {170, 2, 0.4F}, 1.9F) {}

bool Caves::reach(int32_t chunk_y) const {
    return (chunk_y + 1) * chunk_size > data_.cave_bottom && chunk_y * chunk_size < data_.cave_top;
}

float Caves::strength(int32_t y) const {
    return ramp(0, fade_blocks, static_cast<float>(std::min(y - data_.cave_bottom, data_.cave_top - y)));
}

bool Caves::carve(ChunkKey key, const Surface& surface, Cells& cells) const {
    constexpr float shallow_penalty = 0.45F; // caverns are rare near sea level and above it
    constexpr float full_depth = -70;

    const int32_t first_y = key.y * chunk_size;
    if (!reach(key.y) || std::ranges::max(surface.cave_top) <= first_y) {
        return false;
    }

    const Points lattice = lattice_of(key);
    CaveFields fields{tunnel_a_(lattice), tunnel_b_(lattice), caverns_(lattice)};
    for (int layer = 0; layer < knots; ++layer) {
        const int32_t y = first_y + layer * box_size;
        const float scale = 1 / std::max(data_.tunnel_width * strength(y), 1e-6F);
        const float threshold =
            data_.cavern_above + shallow_penalty * ramp(full_depth, 0, static_cast<float>(y)) + 2 * (1 - strength(y));
        for (int knot = layer * knot_layer; knot < (layer + 1) * knot_layer; ++knot) {
            fields.a[knot] *= scale;
            fields.b[knot] *= scale;
            fields.cavern[knot] -= threshold;
        }
    }

    const std::vector<uint8_t> near_caves = boxes_near_caves(fields);
    bool carved = false;
    for (int index = 0; index < boxes * boxes * boxes; ++index) {
        const LocalPos box{index % boxes, index / (boxes * boxes), index / boxes % boxes};
        if (near_caves[box.y * knot_layer + box.z * knots + box.x] != 0) {
            carve_box(fields, box, {first_y, data_.lava_below, data_.lava}, surface, cells);
            carved = true;
        }
    }
    return carved;
}

} // namespace farvox
