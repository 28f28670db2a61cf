#include "server/terrain/underground/cave_regions.hpp"

#include "server/terrain/underground/deposits.hpp"

#include <cstring>

namespace farvox::server {
namespace {

// What the stem of a growth leaves free, so that it closes no passage.
constexpr int headroom = 4;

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
        for (int y = box.y; y < box.y + box_height; ++y) {
            for (int z = box.z; z < box.z + box_width; ++z) {
                // What lies beyond the chunk is unknown, so a floor or a roof on its border stays bare.
                if (y > 0) {
                    dress_row({box.x, y, z}, Face::down, dice, cells);
                }
                if (y < chunk_size - 1) {
                    dress_row({box.x, y, z}, Face::up, dice, cells);
                }
            }
        }
    });
}

void CaveRegions::dress_row(LocalPos first, Face towards_rock, Dice& dice, Cells& cells) const {
    const bool is_floor = towards_rock == Face::down;
    const int step = is_floor ? -chunk_area : chunk_area;
    const int row = first.index();
    if (std::memcmp(&cells[row], &cells[row + step], box_width * sizeof(StateId)) == 0) {
        return;
    }
    for (int index = row; index < row + box_width; ++index) {
        if (cells[index] != air || data_.is_rock[cells[index + step]] == 0) {
            continue;
        }
        const uint8_t found = region_under_[surface_.biome[index % chunk_area]];
        if (found == max_cave_regions) {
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
