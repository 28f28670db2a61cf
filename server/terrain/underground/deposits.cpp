#include "server/terrain/underground/deposits.hpp"

#include "server/terrain/noise/curves.hpp"

namespace farvox::server {
namespace {

bool reaches(const DepositData& deposit, int32_t chunk_y) {
    return (chunk_y + 1) * chunk_size > deposit.bottom && chunk_y * chunk_size <= deposit.top;
}

bool is_rock(const UndergroundData& data, StateId state) {
    return data.is_rock[state] != 0;
}

// Calls `place` with the centre of each deposit, which leaves room for its radius inside the chunk.
template <typename Place>
void for_each_centre(const DepositData& deposit, int32_t chunk_y, const Surface& surface, Dice& dice, Place place) {
    const int count = reaches(deposit, chunk_y) ? static_cast<int>(deposit.per_chunk + dice.unit()) : 0;
    const int first = static_cast<int>(deposit.radius);
    const int last = chunk_size - 1 - first;
    for (int index = 0; index < count; ++index) {
        const LocalPos centre{dice.integer(first, last), dice.integer(first, last), dice.integer(first, last)};
        const int32_t y = chunk_y * chunk_size + centre.y;
        if (y >= deposit.bottom && y <= deposit.top && deposit.biomes[surface.biome[centre.column_index()]]) {
            place(centre);
        }
    }
}

// A flattened ball whose middle lies off the centre of its cell, so that no two small ones are alike.
void add_lump(const UndergroundData& data, const DepositData& ore, LocalPos centre, Dice& dice, Cells& cells) {
    constexpr float flatness = 1.4F;
    const std::array offset{dice.between(-0.5F, 0.5F), dice.between(-0.5F, 0.5F), dice.between(-0.5F, 0.5F)};
    const float radius_squared = squared(ore.radius * dice.between(0.75F, 1));
    const int reach = static_cast<int>(ore.radius);

    for (int dy = -reach; dy <= reach; ++dy) {
        for (int dz = -reach; dz <= reach; ++dz) {
            const float room = radius_squared - squared((static_cast<float>(dy) - offset[1]) * flatness) -
                               squared(static_cast<float>(dz) - offset[2]);
            if (room < 0) {
                continue;
            }
            StateId* middle = &cells[LocalPos{centre.x, centre.y + dy, centre.z + dz}.index()];
            const int first = std::max(-reach, static_cast<int>(std::ceil(offset[0] - std::sqrt(room))));
            const int last = std::min(reach, static_cast<int>(std::floor(offset[0] + std::sqrt(room))));
            for (int dx = first; dx <= last; ++dx) {
                middle[dx] = is_rock(data, middle[dx]) ? ore.block : middle[dx];
            }
        }
    }
}

// Lets a crystal fall from `pos` to the floor, if `pos` is in a cave and its floor is in this chunk.
void drop_crystal(const UndergroundData& data, StateId crystal, LocalPos pos, Cells& cells) {
    for (int index = pos.index(); index >= chunk_area && cells[index] == air; index -= chunk_area) {
        if (is_rock(data, cells[index - chunk_area])) {
            cells[index] = crystal;
        }
    }
}

} // namespace

Dice dice_for(uint64_t seed, std::string_view purpose, ChunkKey key) {
    return Dice(mix_bits(seed_for(seed, purpose) + static_cast<uint32_t>(key.y)), key.x, key.z);
}

bool ores_reach(const UndergroundData& data, int32_t chunk_y) {
    return std::ranges::any_of(data.ores, [&](const DepositData& ore) { return reaches(ore, chunk_y); });
}

void add_ores(uint64_t seed, const UndergroundData& data, ChunkKey key, const Surface& surface, Cells& cells) {
    Dice dice = dice_for(seed, "ores", key);
    for (const DepositData& ore : data.ores) {
        for_each_centre(ore, key.y, surface, dice, [&](LocalPos centre) { add_lump(data, ore, centre, dice, cells); });
    }
}

void add_crystals(uint64_t seed, const UndergroundData& data, ChunkKey key, const Surface& surface, int32_t below,
                  Cells& cells) {
    Dice dice = dice_for(seed, "crystals", key);
    for (const DepositData& crystal : data.crystals) {
        const int reach = static_cast<int>(crystal.radius);
        for_each_centre(crystal, key.y, surface, dice, [&](LocalPos centre) {
            for (int count = 0; count < 3 * reach && key.y * chunk_size + centre.y < below; ++count) {
                const LocalPos pos{centre.x + dice.integer(-reach, reach), centre.y,
                                   centre.z + dice.integer(-reach, reach)};
                drop_crystal(data, crystal.block, pos, cells);
            }
        });
    }
}

} // namespace farvox::server
