#include "server/terrain/underground/cave_regions.hpp"

#include "server/terrain/underground/deposits.hpp"

#include <cstring>
#include <utility>

namespace farvox::server {
namespace {

// What the stem of a growth leaves free, so that it closes no passage.
constexpr int headroom = 4;

// A bit for each of four cells, which it tests at once in one word.
uint64_t air_in_four(const StateId* first) {
    static_assert(std::endian::native == std::endian::little && air == 0);
    constexpr uint64_t low_bits = 0x7fff'7fff'7fff'7fff;
    constexpr uint64_t gather = 0x0001'0002'0004'0008; // moves bit 16 n to bit 48 + n
    uint64_t four = 0;
    std::memcpy(&four, first, sizeof(four));
    const uint64_t zeros = ~(((four & low_bits) + low_bits) | four | low_bits);
    return (zeros >> 15U) * gather >> 48U;
}

// A bit for each cell in a layer of a box. Beyond the chunk all counts as air, so a floor or a roof on its border
// stays bare.
uint64_t air_in_layer(const Cells& cells, LocalPos first) {
    if (first.y < 0 || first.y >= chunk_size) {
        return UINT64_MAX;
    }
    uint64_t found = 0;
    for (int z = 0; z < box_width; ++z) {
        const StateId* row = &cells[first.index() + z * chunk_size];
        found |= (air_in_four(row) | air_in_four(row + 4) << 4U) << static_cast<unsigned>(z * box_width);
    }
    return found;
}

const GrowthData* pick_growth(const std::vector<GrowthData>& growths, float roll) {
    for (const GrowthData& growth : growths) {
        roll -= growth.chance;
        if (roll < 0) {
            return &growth;
        }
    }
    return nullptr;
}

// From the cell `root`, by `step` in the index.
void grow(const GrowthData& growth, int root, int step, Dice& dice, Cells& cells) {
    const int wanted = dice.integer(0, growth.length) + headroom;
    int room = 0;
    for (int at = root; room < wanted && at >= 0 && at < chunk_volume && cells[at] == air; at += step) {
        ++room;
    }
    for (; room > headroom; --room, root += step) {
        cells[root] = growth.stem;
    }
    cells[root] = growth.block;
}

} // namespace

uint32_t CaveRegions::regions_between(int bottom, int top) const {
    uint32_t found = 0;
    for (size_t index = 0; level_ == 0 && index < data_.regions.size(); ++index) {
        found |= data_.regions[index].bottom <= top && bottom <= data_.regions[index].top ? 1U << index : 0;
    }
    return found;
}

bool CaveRegions::is_plain(int bottom, int top) const {
    return plain_rock(bottom) == plain_rock(top) && regions_between(bottom, top) == 0;
}

void CaveRegions::move_to(int y) {
    const uint32_t present = regions_between(y, y);
    if (present == present_ && plain_rock(y) == plain_) {
        return;
    }
    present_ = present;
    plain_ = plain_rock(y);
    region_under_.fill(max_cave_regions);
    rocks_.fill(plain_);

    // A biome mostly runs on for many cells, and is looked up once for them.
    const auto biomes = surface_.biome.begin();
    for (auto run = biomes; present != 0 && run != surface_.biome.end();) {
        const uint8_t biome = *run;
        const auto end = std::find_if(run, surface_.biome.end(), [&](uint8_t other) { return other != biome; });
        for (uint32_t left = present; left != 0; left &= left - 1) {
            if (const int index = std::countr_zero(left); data_.regions[index].biomes[biome]) {
                region_under_[biome] = static_cast<uint8_t>(index);
                std::fill_n(&rocks_[run - biomes], end - run, data_.regions[index].rock);
                break;
            }
        }
        run = end;
    }
}

const Plane<StateId>& CaveRegions::rocks(int y) {
    move_to(y);
    return rocks_;
}

void CaveRegions::dress(uint64_t seed, ChunkKey key, const Hollows& hollows, Cells& cells) {
    const int first_y = key.y * chunk_size;
    if (regions_between(first_y, first_y + chunk_size - 1) == 0) {
        return;
    }
    Dice dice = dice_for(seed, "growths", key);
    hollows.for_each([&](LocalPos box) {
        move_to(first_y + box.y);
        uint64_t below = air_in_layer(cells, {box.x, box.y - 1, box.z});
        uint64_t here = air_in_layer(cells, box);
        for (LocalPos first = box; first.y < box.y + box_height; ++first.y) {
            const uint64_t above = air_in_layer(cells, {first.x, first.y + 1, first.z});
            dress_layer(first, here & ~below, Face::down, dice, cells);
            dress_layer(first, here & ~above, Face::up, dice, cells);
            below = std::exchange(here, above);
        }
    });
}

void CaveRegions::dress_layer(LocalPos first, uint64_t edges, Face towards_rock, Dice& dice, Cells& cells) const {
    const bool is_floor = towards_rock == Face::down;
    const int step = is_floor ? -chunk_area : chunk_area;
    for (; edges != 0; edges &= edges - 1) {
        const int bit = std::countr_zero(edges);
        const LocalPos pos{first.x + bit % box_width, first.y, first.z + bit / box_width};
        const int index = pos.index();
        const uint8_t found = region_under_[surface_.biome[pos.column_index()]];
        if (found == max_cave_regions || cells[index] != air || data_.is_rock[cells[index + step]] == 0) {
            continue;
        }
        const CaveRegionData& region = data_.regions[found];
        if (is_floor && region.floor != air) {
            cells[index + step] = region.floor;
        }
        if (const GrowthData* growth = pick_growth(is_floor ? region.standing : region.hanging, dice.unit())) {
            grow(*growth, index, -step, dice, cells);
        }
    }
}

} // namespace farvox::server
