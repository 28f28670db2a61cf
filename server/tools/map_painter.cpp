#include "server/tools/map_painter.hpp"

#include "server/tools/tasks.hpp"

#include <algorithm>
#include <cmath>

namespace farvox::server {
namespace {

constexpr Rgb beyond_the_edge{24, 26, 32};

struct Sample {
    Rgb colour = beyond_the_edge;
    float height = 0; // in blocks
};

// The pixels along one axis that fall into one column.
struct Strip {
    int32_t column = 0;
    int first_pixel = 0;
    std::vector<int> cells; // for each of its pixels
};

std::vector<Strip> strips_of(int32_t centre, int pixels, double scale, int level) {
    std::vector<Strip> strips;
    for (int pixel = 0; pixel < pixels; ++pixel) {
        const double block = std::floor(centre + (pixel + 0.5 - pixels * 0.5) * scale);
        if (block < -limits::world_radius_blocks || block >= limits::world_radius_blocks) {
            continue;
        }
        const int32_t cell = static_cast<int32_t>(block) >> level;
        if (strips.empty() || strips.back().column != cell >> chunk_shift) {
            strips.push_back({cell >> chunk_shift, pixel, {}});
        }
        strips.back().cells.push_back(cell & (chunk_size - 1));
    }
    return strips;
}

template <typename Channel>
Rgb combine(Rgb first, Rgb second, Channel channel) {
    const auto part = [&](float a, float b) { return static_cast<uint8_t>(std::clamp(channel(a, b), 0.0F, 255.0F)); };
    return {part(first.r, second.r), part(first.g, second.g), part(first.b, second.b)};
}

Rgb mix(Rgb from, Rgb to, float share) {
    return combine(from, to, [share](float a, float b) { return a + (b - a) * share; });
}

Rgb colour_of(const BlockState& state, const Biome& biome) {
    if (state.tint == Tint::none) {
        return state.colour;
    }
    const Rgb tint = state.tint == Tint::grass ? biome.grass : state.tint == Tint::water ? biome.water : biome.foliage;
    return combine(state.colour, tint, [](float a, float b) { return a * b / 255; });
}

// Looks straight down into one column.
class ColumnViewer {
public:
    ColumnViewer(const Column& column, const MapWorld& world) : column_(column), world_(world) {
        // The record knows the top of everything but glass.
        const auto is_glass = [&](StateId id) { return state(id).shape == Shape::cube && !state(id).blocks_sky; };
        for (const PlacedChunk& placed : column.chunks) {
            if (std::ranges::any_of(placed.chunk->palette(), is_glass)) {
                glass_top_ = placed.y * chunk_size + chunk_size - 1;
            }
        }
    }

    Sample look(int x, int z) const {
        const int index = LocalPos{x, 0, z}.column_index();
        const Biome& biome = world_.biomes[column_.record->biome[index]];
        int y = std::max<int>(column_.record->sky_height[index], glass_top_);
        const BlockState* top = at(x, y, z);
        while (top != nullptr && top->shape != Shape::cube && !top->blocks_sky) {
            top = at(x, --y, z);
        }

        Sample sample{top != nullptr ? colour_of(*top, biome) : beyond_the_edge, in_blocks(y + 1)};
        if (top != nullptr && top->tint == Tint::water) {
            sample.colour = through_water(sample.colour, x, y, z);
        }
        return sample;
    }

private:
    const BlockState& state(StateId id) const { return (*world_.registry)[id]; }
    float in_blocks(int cells) const { return static_cast<float>(cells * (1 << column_.key.level)); }

    // Null where the column's chunks end.
    const BlockState* at(int x, int y, int z) const {
        const std::optional<StateId> id = column_.at(y >> chunk_shift, {x, y & (chunk_size - 1), z});
        return id ? &state(*id) : nullptr;
    }

    Rgb through_water(Rgb water, int x, int surface, int z) const {
        constexpr Rgb abyss{16, 44, 92};
        constexpr float clear_depth = 3;
        constexpr float dark_depth = 110;

        int y = surface;
        const BlockState* bed = at(x, y, z);
        while (bed != nullptr && bed->tint == Tint::water) {
            bed = at(x, --y, z);
        }
        const float depth = in_blocks(surface - y);
        const Rgb deep = mix(water, abyss, std::min(1.0F, depth / dark_depth));
        return bed != nullptr ? mix(deep, bed->colour, 0.5F * clear_depth / (clear_depth + depth)) : deep;
    }

    const Column& column_;
    const MapWorld& world_;
    int glass_top_ = std::numeric_limits<int>::min();
};

// Lit from the north-west. Slopes are taken across `run` pixels each way, which is at least a cell.
std::vector<Rgb> shade(const std::vector<Sample>& samples, const MapView& view, int run) {
    constexpr Rgb light{255, 250, 228};
    constexpr Rgb shadow{18, 24, 52};

    const auto height = [&](int x, int y) {
        return samples[std::clamp(y, 0, view.height - 1) * view.width + std::clamp(x, 0, view.width - 1)].height;
    };
    std::vector<Rgb> pixels;
    pixels.reserve(samples.size());
    for (int y = 0; y < view.height; ++y) {
        for (int x = 0; x < view.width; ++x) {
            const float rise = height(x + run, y) - height(x - run, y) + height(x, y + run) - height(x, y - run) +
                               height(x + run, y + run) - height(x - run, y - run);
            const float slope = rise / static_cast<float>(6 * run * view.scale);
            const float facing = slope / (0.6F + std::abs(slope));
            const Rgb colour = samples[pixels.size()].colour;
            pixels.push_back(facing > 0 ? mix(colour, light, 0.3F * facing) : mix(colour, shadow, -0.8F * facing));
        }
    }
    return pixels;
}

} // namespace

Result<std::vector<Rgb>> paint_map(const MapView& view, const MapWorld& world) {
    const int level = std::clamp(static_cast<int>(std::ceil(std::log2(view.scale))), 0, max_level);
    const std::vector<Strip> across = strips_of(view.centre_x, view.width, view.scale, level);
    const std::vector<Strip> down = strips_of(view.centre_z, view.height, view.scale, level);

    std::vector<Sample> samples(static_cast<size_t>(view.width) * view.height);
    const auto paint_column = [&](int64_t index) -> Result<> {
        const Strip& xs = across[index % across.size()];
        const Strip& zs = down[index / across.size()];
        const Result<Column> column = world.column({level, xs.column, zs.column});
        FARVOX_TRY(column);

        const ColumnViewer viewer(*column, world);
        for (size_t row = 0; row < zs.cells.size(); ++row) {
            Sample* pixel = &samples[(zs.first_pixel + row) * view.width + xs.first_pixel];
            for (const int x : xs.cells) {
                *pixel++ = viewer.look(x, zs.cells[row]);
            }
        }
        return {};
    };
    FARVOX_TRY(run_tasks("Mapping", static_cast<int64_t>(across.size() * down.size()), paint_column));
    return shade(samples, view, static_cast<int>(std::ceil((1 << level) / view.scale)));
}

} // namespace farvox::server
