#include "client/mesh/tint_table.hpp"

#include <algorithm>

namespace farvox::client {
namespace {

constexpr int max_steps = 8; // more would hardly show, and each one splits quads
constexpr int blend_radius_blocks = 4;
constexpr int window = chunk_size + 2 * blend_radius_blocks;

using BiomeWindow = std::array<std::array<uint8_t, window>, window>;

// For each cell of a column, one biome and how many cells near it have that biome.
struct Shares {
    std::array<uint8_t, chunk_area> biome{};
    std::array<uint8_t, chunk_area> cells{};
};

constexpr int pair_count(int biomes) {
    return biomes * (biomes - 1) / 2;
}

Rgb mix(Rgb from, Rgb to, int step, int steps) {
    const auto part = [&](int a, int b) { return static_cast<uint8_t>((a * (steps - step) + b * step) / steps); };
    return {part(from.r, to.r), part(from.g, to.g), part(from.b, to.b)};
}

BiomeWindow biomes_around(const RecordsAround& records) {
    constexpr int radius = blend_radius_blocks;
    BiomeWindow biomes{};
    for (int z = -radius; z < chunk_size + radius; ++z) {
        uint8_t* next = biomes[z + radius].data();
        for (const auto& [x, count] : {std::pair{-radius, radius}, {0, chunk_size}, {chunk_size, radius}}) {
            if (const ColumnRecord* record = records[4 + (z >> chunk_shift) * 3 + (x >> chunk_shift)]) {
                next = std::copy_n(&record->biome[local_of({x, 0, z}).column_index()], count, next);
                continue;
            }
            for (int n = x; n < x + count; ++n) {
                const LocalPos nearest{std::clamp(n, 0, chunk_size - 1), 0, std::clamp(z, 0, chunk_size - 1)};
                *next++ = records[4]->biome[nearest.column_index()];
            }
        }
    }
    return biomes;
}

// For each cell of the column, how many cells within `radius` of it have this biome.
std::array<uint8_t, chunk_area> count_near(const BiomeWindow& biomes, uint8_t biome, int radius) {
    const int first = blend_radius_blocks - radius;
    const int last_step = blend_radius_blocks + radius;

    std::array<std::array<uint8_t, chunk_size>, window> in_row{};
    for (int z = 0; z < window; ++z) {
        for (int step = first; step <= last_step; ++step) {
            for (int x = 0; x < chunk_size; ++x) {
                in_row[z][x] += biomes[z][x + step] == biome ? 1 : 0;
            }
        }
    }

    std::array<uint8_t, chunk_area> counts{};
    for (int z = 0; z < chunk_size; ++z) {
        for (int step = first; step <= last_step; ++step) {
            for (int x = 0; x < chunk_size; ++x) {
                counts[z * chunk_size + x] += in_row[z + step][x];
            }
        }
    }
    return counts;
}

// Keeps the two commonest biomes so far.
void rank(uint8_t biome, const std::array<uint8_t, chunk_area>& counts, Shares& first, Shares& second) {
    for (size_t n = 0; n < chunk_area; ++n) {
        const uint8_t first_biome = first.biome[n];
        const uint8_t second_biome = second.biome[n];
        const bool leads = counts[n] > first.cells[n];
        second.biome[n] = leads ? first_biome : counts[n] > second.cells[n] ? biome : second_biome;
        first.biome[n] = leads ? biome : first_biome;
        second.cells[n] = std::max(second.cells[n], std::min(first.cells[n], counts[n]));
        first.cells[n] = std::max(first.cells[n], counts[n]);
    }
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
    std::array<bool, UINT8_MAX + 1> is_present{};
    for (const auto& row : biomes) {
        for (const uint8_t biome : row) {
            is_present[biome] = true;
        }
    }
    if (std::ranges::count(is_present, true) == 1) {
        return map;
    }

    Shares first;
    Shares second;
    for (size_t biome = 0; biome < is_present.size(); ++biome) {
        if (is_present[biome]) {
            rank(static_cast<uint8_t>(biome), count_near(biomes, static_cast<uint8_t>(biome), radius), first, second);
        }
    }
    for (size_t n = 0; n < chunk_area; ++n) {
        if (second.cells[n] != 0) {
            const int cells = first.cells[n] + second.cells[n];
            map[n] = place_of(first.biome[n], second.biome[n], (second.cells[n] * steps_ + cells / 2) / cells);
        }
    }
    return map;
}

} // namespace farvox::client
