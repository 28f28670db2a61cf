#include "common/building/roof.hpp"

#include "common/voxel/block_transform.hpp"

#include <algorithm>
#include <map>

namespace farvox {
namespace {

// A cell's place on the slope between two opposite eaves.
struct Pitch {
    int32_t level = 0;
    std::optional<Face> rises; // nothing on a ridge of one block
};

Pitch pitch_at(int32_t place, int32_t span, Face forwards) {
    const int32_t from_end = span - 1 - place;
    return {std::min(place, from_end),
            place == from_end ? std::nullopt : std::optional(place < from_end ? forwards : opposite(forwards))};
}

// The slab that looks like a sloping block, if there is one.
StateId ridge_block_for(StateId covering, const BlockRegistry& blocks) {
    const auto slab = std::ranges::find_if(blocks.states(), [&](const BlockState& state) {
        return state.is_default && !state.merges_to.empty() && state.textures == blocks[covering].textures;
    });
    const bool slopes = !blocks.value_of(covering, "facing").empty();
    return slopes && slab != blocks.states().end() ? static_cast<StateId>(slab - blocks.states().begin()) : covering;
}

class Roofer {
public:
    Roofer(const RoofPlan& plan, const BlockRegistry& blocks, BoxSize size)
        : plan_(plan), blocks_(blocks), ridges_(plan.covering),
          made_{.size = size, .palette = {std::string(Blueprint::gap)}} {
        made_.cells.resize(static_cast<size_t>(size.x) * size.y * size.z);
        for (MixPart& part : ridges_) {
            part.state = ridge_block_for(part.state, blocks);
        }
    }

    Blueprint lay() && {
        for (int32_t z = 0; z < made_.size.z; ++z) {
            for (int32_t x = 0; x < made_.size.x; ++x) {
                cover(x, z);
            }
        }
        return std::move(made_);
    }

private:
    void cover(int32_t x, int32_t z) {
        const Pitch along_x = pitch_at(x, made_.size.x, Face::east);
        const Pitch along_z = pitch_at(z, made_.size.z, Face::south);
        const bool is_hipped = plan_.form == RoofForm::hipped;
        const bool rises_along_x = is_hipped ? along_x.level < along_z.level : plan_.form == RoofForm::ridge_along_z;
        const Pitch& pitch = rises_along_x ? along_x : along_z;
        const Pitch& across = rises_along_x ? along_z : along_x;
        const bool is_hip = is_hipped && across.level == pitch.level;

        const BlockPos cell{x, pitch.level, z};
        if (!pitch.rises || (is_hip && !across.rises)) {
            set(cell, pick_from(ridges_, cell, plan_.seed));
        } else {
            const StateId slope = with(pick_from(plan_.covering, cell, plan_.seed), "facing", name_of(*pitch.rises));
            const bool is_left = across.rises == turned(*pitch.rises, -1);
            set(cell, is_hip ? with(slope, "corner", is_left ? "outer_left" : "outer_right") : slope);
        }
        if (!is_hipped && across.level == 1 && plan_.gable != air) {
            for (int32_t y = 1; y < pitch.level; ++y) {
                set({x, y, z}, plan_.gable);
            }
        }
    }

    StateId with(StateId state, std::string_view property, std::string_view value) const {
        return blocks_.with_property(state, property, value).value_or(state);
    }

    void set(BlockPos cell, StateId state) {
        const auto [entry, is_new] = entries_.emplace(state, static_cast<uint16_t>(made_.palette.size()));
        if (is_new) {
            made_.palette.push_back(blocks_[state].text);
        }
        made_.cells[made_.index_of(cell)] = entry->second;
    }

    const RoofPlan& plan_;
    const BlockRegistry& blocks_;
    Mix ridges_;
    Blueprint made_;
    std::map<StateId, uint16_t> entries_; // places in the palette
};

} // namespace

RoofForm ridge_along_longer_side(const Cuboid& house) {
    return house.size().x >= house.size().z ? RoofForm::ridge_along_x : RoofForm::ridge_along_z;
}

Result<Blueprint> roof_blueprint(const RoofPlan& plan, const BlockRegistry& blocks) {
    FARVOX_TRY(check_mix(plan.covering, blocks));
    FARVOX_TRY(check_in_world(plan.house.low));
    FARVOX_TRY(check_in_world(plan.house.high));
    const BoxSize house = plan.house.size();
    if (std::max(house.x, house.z) > limits::roof_side_blocks) {
        return fail("a roof spans at most {} blocks each way, and that box is {} by {}", limits::roof_side_blocks,
                    house.x, house.z);
    }
    BoxSize size{house.x + 2, 0, house.z + 2};
    const int32_t gable_span = plan.form == RoofForm::ridge_along_x ? size.z : size.x;
    size.y = ((plan.form == RoofForm::hipped ? std::min(size.x, size.z) : gable_span) + 1) / 2;
    FARVOX_TRY(Cuboid::between(plan.corner(), moved_by(plan.corner(), size.x - 1, size.y - 1, size.z - 1)));
    return Roofer(plan, blocks, size).lay();
}

} // namespace farvox
