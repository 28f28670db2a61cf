#include "client/mesh/tint_table.hpp"

#include <algorithm>

namespace farvox {
namespace {

constexpr int max_steps = 8; // more would hardly show, and each one splits quads
constexpr int blend_radius_blocks = 4;
constexpr int window = chunk_size + 2 * blend_radius_blocks;

using BiomeWindow = std::array<std::array<uint8_t, window>, window>;

struct Share {
    int biome = 0;
    int cells = 0;
};

constexpr int pair_count(int biomes) {
    return biomes * (biomes - 1) / 2;
}

Rgb mix(Rgb from, Rgb to, int step, int steps) {
    const auto part = [&](int a, int b) { return static_cast<uint8_t>((a * (steps - step) + b * step) / steps); };
    return {part(from.r, to.r), part(from.g, to.g), part(from.b, to.b)};
}

BiomeWindow biomes_around(const RecordsAround& records) {
    BiomeWindow biomes{};
    for (int z = -blend_radius_blocks; z < chunk_size + blend_radius_blocks; ++z) {
        for (int x = -blend_radius_blocks; x < chunk_size + blend_radius_blocks; ++x) {
            const ColumnRecord* record = records[4 + (z >> chunk_shift) * 3 + (x >> chunk_shift)];
            LocalPos cell = local_of({x, 0, z});
            if (record == nullptr) {
                record = records[4];
                cell = {std::clamp(x, 0, chunk_size - 1), 0, std::clamp(z, 0, chunk_size - 1)};
            }
            biomes[z + blend_radius_blocks][x + blend_radius_blocks] = record->biome[cell.column_index()];
        }
    }
    return biomes;
}

// The two commonest biomes in a square whose lowest corner is (x, z).
std::array<Share, 2> commonest(const BiomeWindow& biomes, int x, int z, int width) {
    std::array<uint8_t, limits::biomes> counts{};
    std::array<Share, 2> best{{{biomes[z][x], 0}, {biomes[z][x], 0}}};
    for (int row = z; row < z + width; ++row) {
        for (const int biome : std::span(biomes[row]).subspan(x, width)) {
            const Share share{biome, ++counts[biome]};
            if (biome == best[0].biome) {
                best[0] = share;
            } else if (share.cells > best[0].cells) {
                best = {share, best[0]};
            } else if (share.cells > best[1].cells) {
                best[1] = share;
            }
        }
    }
    return best;
}

} // namespace

TintTable::TintTable(std::span<const Biome> biomes) : biome_count_(static_cast<int>(biomes.size())) {
    const int room = static_cast<int>(limits::tints) - biome_count_;
    steps_ = std::min(max_steps, 1 + room / std::max(1, pair_count(biome_count_)));

    for (const Biome& biome : biomes) {
        colours_.push_back({biome.grass, biome.foliage, biome.water});
    }
    for (int high = 1; high < biome_count_; ++high) {
        for (int low = 0; low < high; ++low) {
            const Biome& from = biomes[low];
            const Biome& to = biomes[high];
            for (int step = 1; step < steps_; ++step) {
                colours_.push_back({mix(from.grass, to.grass, step, steps_),
                                    mix(from.foliage, to.foliage, step, steps_),
                                    mix(from.water, to.water, step, steps_)});
            }
        }
    }
}

uint16_t TintTable::place_of(int first, int second, int steps_to_second) const {
    if (steps_to_second == 0 || steps_to_second == steps_) {
        return static_cast<uint16_t>(steps_to_second == 0 ? first : second);
    }
    const int pair = pair_count(std::max(first, second)) + std::min(first, second);
    const int step = first < second ? steps_to_second : steps_ - steps_to_second;
    return static_cast<uint16_t>(biome_count_ + pair * (steps_ - 1) + step - 1);
}

TintMap TintTable::blend(const RecordsAround& records, int level) const {
    TintMap map{};
    std::ranges::copy(records[4]->biome, map.begin());
    const int radius = blend_radius_blocks >> level;
    if (radius == 0) {
        return map;
    }

    const BiomeWindow biomes = biomes_around(records);
    const auto is_plain = [&](const auto& row) { return std::ranges::count(row, biomes[0][0]) == window; };
    if (std::ranges::all_of(biomes, is_plain)) {
        return map;
    }

    const int margin = blend_radius_blocks - radius;
    for (int index = 0; index < chunk_area; ++index) {
        const LocalPos cell = LocalPos::from_index(index);
        const auto [first, second] = commonest(biomes, cell.x + margin, cell.z + margin, 2 * radius + 1);
        const int cells = first.cells + second.cells;
        map[index] = place_of(first.biome, second.biome, (second.cells * steps_ + cells / 2) / cells);
    }
    return map;
}

} // namespace farvox
