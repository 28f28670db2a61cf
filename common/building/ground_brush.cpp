// Raising, lowering and smoothing each work out a new height for every column. Then the column's top layers move there,
// with the plants on them, so that grass stays on soil and soil on rock.

#include "common/building/ground_brush.hpp"

#include "common/building/limits.hpp"

#include <cmath>

namespace farvox {
namespace {

constexpr int32_t moved_layers = 4;
constexpr int32_t tallest_cover = 2; // a tall plant
constexpr int32_t blur_margin = 4;   // columns around the disc, which smoothing reads and leaves as they are
constexpr double least_noise_span = 3;

double eased(double share) {
    return share * share * (3 - 2 * share);
}

// From 0 to 1, changing gently over `span` blocks.
double value_noise(int32_t x, int32_t z, double span, uint32_t seed) {
    const double east = std::floor(x / span);
    const double south = std::floor(z / span);
    const auto at = [&](int step_x, int step_z) {
        const BlockPos node{static_cast<int32_t>(east) + step_x, 0, static_cast<int32_t>(south) + step_z};
        return static_cast<double>(hash_of_cell(node, seed) % 1024) / 1024;
    };
    const double across = eased(x / span - east);
    return std::lerp(std::lerp(at(0, 0), at(1, 0), across), std::lerp(at(0, 1), at(1, 1), across),
                     eased(z / span - south));
}

// The heights of the ground in a square around a brush.
class HeightField {
public:
    HeightField(const BlockSource& world, const Brush& brush) : brush_(brush), reach_(brush.radius + blur_margin) {
        for_each([&](int32_t x, int32_t z) { found_.push_back(ground_height(world, brush, x, z)); });
        std::ranges::transform(found_, std::back_inserter(wanted_), [](auto height) { return height.value_or(0); });
    }

    std::optional<int32_t> found(int32_t x, int32_t z) const { return found_[index_of(x, z)]; }
    int32_t wanted(int32_t x, int32_t z) const { return static_cast<int32_t>(std::lround(wanted_[index_of(x, z)])); }

    // Heights are whole blocks, so adding equal discs would make steps and spikes. A dab therefore adds its bell to the
    // blurred ground, and rounds that. Noise warps the bell, so that no hill is quite round.
    void lift(int sign) {
        const std::vector<double> even = blurred(blurred(wanted_));
        const double span = std::max(least_noise_span, brush_.radius * noise_span_share);
        for_each([&](int32_t x, int32_t z) {
            const size_t index = index_of(x, z);
            const double rise = brush_.strength * weight_at(x, z, least_warp + value_noise(x, z, span, brush_.seed));
            const double evened = std::round(sign * (even[index] - wanted_[index]) + rise);
            wanted_[index] += sign * std::clamp(evened, std::floor(rise), std::ceil(rise));
        });
    }

    // One pass, which fades towards the rim.
    void smooth() {
        const std::vector<double> even = blurred(wanted_);
        for_each([&](int32_t x, int32_t z) {
            const size_t index = index_of(x, z);
            wanted_[index] = std::lerp(wanted_[index], even[index], std::min(1.0, blur_plateau * weight_at(x, z, 1)));
        });
    }

    template <typename Visit>
    void for_each(Visit visit) const {
        for (int32_t z = brush_.centre.z - reach_; z <= brush_.centre.z + reach_; ++z) {
            for (int32_t x = brush_.centre.x - reach_; x <= brush_.centre.x + reach_; ++x) {
                visit(x, z);
            }
        }
    }

private:
    static constexpr double noise_span_share = 0.6;
    static constexpr double least_warp = 0.7;
    static constexpr double blur_plateau = 6;

    size_t index_of(int32_t x, int32_t z) const {
        return static_cast<size_t>(z - brush_.centre.z + reach_) * (2 * reach_ + 1) + (x - brush_.centre.x + reach_);
    }

    // A bell: 1 in the middle and, with a `warp` of 1, 0 just beyond the rim. A greater one narrows it.
    double weight_at(int32_t x, int32_t z, double warp) const {
        const double east = x - brush_.centre.x;
        const double south = z - brush_.centre.z;
        const double share = 1 - warp * (east * east + south * south) / ((brush_.radius + 1.0) * (brush_.radius + 1.0));
        return brush_.covers(x, z) && share > 0 ? share * share : 0;
    }

    // By a 3 by 3 binomial filter over the columns that have ground. The square's edge stays as it is.
    std::vector<double> blurred(const std::vector<double>& heights) const {
        std::vector<double> result = heights;
        for_each([&](int32_t x, int32_t z) {
            if (!found(x, z) || std::max(std::abs(x - brush_.centre.x), std::abs(z - brush_.centre.z)) == reach_) {
                return;
            }
            double sum = 0;
            double weights = 0;
            for (int32_t south = -1; south <= 1; ++south) {
                for (int32_t east = -1; east <= 1; ++east) {
                    const double weight = found(x + east, z + south) ? (2 - std::abs(east)) * (2 - std::abs(south)) : 0;
                    sum += weight * heights[index_of(x + east, z + south)];
                    weights += weight;
                }
            }
            result[index_of(x, z)] = sum / weights;
        });
        return result;
    }

    const Brush& brush_;
    int32_t reach_;
    std::vector<std::optional<int32_t>> found_;
    std::vector<double> wanted_;
};

// The ground of one column, and what stands on it.
class GroundColumn {
public:
    GroundColumn(const BlockSource& world, const Brush& brush, BlockPos top, std::vector<BlockEdit>& edits)
        : world_(world), blocks_(world.registry()), bounds_(brush.bounds()), top_(top), edits_(edits) {
        while (layers_ < limits::brush_strength && is_ground(block(-layers_))) {
            ++layers_;
        }
        while (cover_ < tallest_cover && is_cover(block(cover_ + 1))) {
            ++cover_;
        }
    }

    // It stops beneath what is built, and beneath a trunk.
    void raise(int32_t wanted) {
        int32_t rise = 0;
        while (rise < wanted && gives_way(rise + 1)) {
            ++rise;
        }
        const int32_t layers = std::min(layers_, moved_layers);
        for (int32_t y = 1 - layers; rise > 0 && y <= rise; ++y) {
            set(y, state(std::max(y - rise, 1 - layers)));
        }
        const bool has_room = gives_way(rise + 1) && gives_way(rise + cover_) && liquid_at(rise + 1) == liquid_at(1);
        for (int32_t y = 1; rise > 0 && y <= cover_; ++y) {
            if (has_room || y + rise <= cover_) {
                set(y + rise, has_room ? state(y) : air);
            }
        }
    }

    // A trunk grows down with it, and water follows. What is built keeps its ground.
    void lower(int32_t wanted) {
        const BlockState& above = block(1);
        const bool is_trunk = above.material == Material::wood && above.property("axis") == "y";
        if (cover_ == 0 && !is_trunk && state(1) != air && above.shape != Shape::liquid && !gives_way(1)) {
            return;
        }
        const int32_t fall = std::min(wanted, layers_);
        const bool breaks_through = !is_ground(block(-fall));
        for (int32_t y = 0; !breaks_through && y < moved_layers && is_ground(block(-fall - y)) && y < layers_; ++y) {
            set(-fall - y, state(-y));
        }
        for (int32_t y = 1 - fall; y <= cover_; ++y) {
            const bool is_covered = !breaks_through && y + fall <= cover_;
            set(y, is_covered ? state(y + fall) : is_trunk ? state(1) : liquid_at(std::max(y, 1)));
        }
    }

    // What is no whole block, such as a flower, is set on top. Plants go where the paint is not soil.
    void paint(const Brush& brush) {
        const auto paint_at = [&](int32_t y) { return pick_from(brush.mix, at(y), brush.seed); };
        const BlockState& first = blocks_[paint_at(0)];
        if (first.shape != Shape::cube) {
            if (paint_at(0) != air && first.shape != Shape::liquid && state(1) == air) {
                set(1, paint_at(0));
            }
            if (first.shape != Shape::liquid) {
                return;
            }
        }
        for (int32_t y = 0; y > -std::min(brush.strength, layers_); --y) {
            const Shape shape = blocks_[paint_at(y)].shape;
            set(y, shape == Shape::cube || shape == Shape::liquid ? paint_at(y) : state(y));
        }
        for (int32_t y = 1; y <= cover_ && first.material != Material::soil && paint_at(0) != state(0); ++y) {
            set(y, block(y).material == Material::plant ? liquid_at(y) : state(y));
        }
    }

private:
    // Plants and snow. A torch or a sign is built.
    static bool is_cover(const BlockState& block) {
        return block.shape != Shape::cube && block.shape != Shape::none &&
               ((block.material == Material::plant && !block.solid) || block.material == Material::snow);
    }

    // Heights are counted from the top of the ground.
    BlockPos at(int32_t y) const { return {top_.x, top_.y + y, top_.z}; }
    StateId state(int32_t y) const { return world_.block(at(y)).value_or(air); }
    const BlockState& block(int32_t y) const { return blocks_[state(y)]; }
    StateId liquid_at(int32_t y) const { return blocks_.liquid_in(state(y)); }

    bool gives_way(int32_t y) const {
        const BlockState& there = block(y);
        const bool is_foliage = there.material == Material::plant && there.look == Look::cutout;
        return bounds_.contains(at(y)) && world_.block(at(y)) &&
               (state(y) == air || there.shape == Shape::liquid || is_cover(there) || is_foliage);
    }

    void set(int32_t y, StateId wanted) {
        if (wanted != state(y) && bounds_.contains(at(y))) {
            edits_.push_back({at(y), wanted});
        }
    }

    const BlockSource& world_;
    const BlockRegistry& blocks_;
    Cuboid bounds_;
    BlockPos top_;
    std::vector<BlockEdit>& edits_;
    int32_t layers_ = 0; // of ground, without a gap
    int32_t cover_ = 0;
};

} // namespace

bool is_ground(const BlockState& block) {
    const Material material = block.material;
    return block.is_opaque_cube() && !block.is_usable() &&
           (material == Material::stone || material == Material::soil || material == Material::sand ||
            material == Material::snow);
}

std::optional<int32_t> ground_height(const BlockSource& world, const Brush& brush, int32_t x, int32_t z) {
    const auto is_ground_at = [&](int32_t y) { return is_ground(world.state_at({x, y, z})); };
    const bool goes_up = is_ground_at(brush.centre.y);
    for (int32_t away = 0; away <= brush.radius + limits::brush_strength; ++away) {
        const int32_t y = brush.centre.y + (goes_up ? away : -away);
        if (is_ground_at(y) && !is_ground_at(y + 1)) {
            return world.block({x, y + 1, z}) ? std::optional(y) : std::nullopt;
        }
    }
    return std::nullopt;
}

std::vector<BlockEdit> ground_edits(const BlockSource& world, const Brush& brush) {
    HeightField field(world, brush);
    if (brush.kind == BrushKind::raise || brush.kind == BrushKind::lower) {
        field.lift(brush.kind == BrushKind::raise ? 1 : -1);
    }
    for (int32_t pass = 0; brush.kind == BrushKind::smooth && pass < 3 * brush.strength; ++pass) {
        field.smooth();
    }

    std::vector<BlockEdit> edits;
    field.for_each([&](int32_t x, int32_t z) {
        const std::optional<int32_t> height = field.found(x, z);
        if (!height || !brush.covers(x, z)) {
            return;
        }
        GroundColumn column(world, brush, {x, *height, z}, edits);
        if (const int32_t rise = field.wanted(x, z) - *height; rise > 0) {
            column.raise(rise);
        } else if (rise < 0) {
            column.lower(-rise);
        } else if (brush.kind == BrushKind::paint) {
            column.paint(brush);
        }
    });
    return edits;
}

} // namespace farvox
