// When a log goes, the leaves that hung on it wither, unless another log holds them or a player has put them there.
//
// Leaves from a sapling say so in their state. Generated leaves do not, and nor do those that a player places, so the
// two are told apart by the generator: a leaf is wild only in the very cell where the terrain has that same leaf. One
// that is placed in such a cell is marked by the rule `keep`.

#include "server/nature/limits.hpp"
#include "server/nature/nature_file.hpp"
#include "server/nature/nature_step.hpp"

#include <unordered_set>

namespace farvox::server::rules {
namespace {

constexpr std::string_view origin_property = "origin";
constexpr TickRange usual_wither_ticks{20, 200};
constexpr int usual_leaf_reach = 5;
constexpr int furthest_leaf_reach = 12;
constexpr int reads_per_work = 64;

// Breadth first through leaves, corner to corner, for `reach` steps. Going on towards `hanging` takes no step, so a
// willow's strands are as near as the bough that they hang from. It gives each leaf and log that it finds to `meet`.
// True if that was true, or if there were too many leaves to tell.
template <typename Meet>
bool search_crown(Surroundings& world, std::vector<BlockPos> front, int reach, Face hanging, Meet meet) {
    constexpr int cells_around = 27;
    const size_t most_cells = limits::crown_cells * front.size();
    std::unordered_set<BlockPos, KeyHash> seen(front.begin(), front.end());
    const auto enter = [&](BlockPos pos) {
        if (const BlockNature& block = world[pos]; block.is_trunk) {
            return seen.insert(pos).second && meet(pos, block);
        }
        for (; world[pos].leaves != Leaves::none && seen.insert(pos).second; pos = pos.beside(hanging)) {
            if (meet(pos, world[pos]) || seen.size() > most_cells) {
                return true;
            }
            front.push_back(pos);
        }
        return false;
    };
    if (const BlockPos start = front.front(); world[start].leaves != Leaves::none &&
                                              world[start.beside(hanging)].leaves != Leaves::none &&
                                              enter(start.beside(hanging))) {
        return true;
    }
    for (int step = 0; step < reach && !front.empty(); ++step) {
        world.add_work(static_cast<int>(front.size() * cells_around / reads_per_work) + 1);
        for (const BlockPos from : std::exchange(front, {})) {
            for (int near = 0; near < cells_around; ++near) {
                if (enter({from.x + near % 3 - 1, from.y + near / 9 - 1, from.z + near / 3 % 3 - 1})) {
                    return true;
                }
            }
        }
    }
    return false;
}

class WitherRule final : public NatureRule {
public:
    explicit WitherRule(NatureFile& file)
        : reach_(file["leaf_reach"].integer_or(usual_leaf_reach, 0, furthest_leaf_reach)),
          ticks_(file["wither_ticks"] ? NatureFile::tick_range(file["wither_ticks"]) : usual_wither_ticks) {
        for (BlockNature& nature : file.natures) {
            const BlockState& block = file.blocks[nature.state];
            const std::string_view origin = file.blocks.value_of(nature.state, origin_property);
            const auto with_origin = [&](std::string_view value) {
                return file.blocks.with_property(nature.state, origin_property, value).value_or(nature.state);
            };
            nature.leaves = origin == "wild"     ? Leaves::wild
                            : origin == "grown"  ? Leaves::grown
                            : origin == "placed" ? Leaves::placed
                                                 : Leaves::none;
            nature.grown = with_origin("grown");
            nature.placed = with_origin("placed");
            nature.is_trunk = block.is_opaque_cube() && block.material == Material::wood &&
                              !file.blocks.value_of(nature.state, "axis").empty();
        }
    }

    int precedence() const override { return 60; }
    bool follows_edits() const override { return true; }

    void set_off(Surroundings& world, const BlocksEdited& edit, const ScheduleChange& schedule) const override {
        std::vector<BlockPos> felled;
        for (size_t index = 0; index < edit.before.size(); ++index) {
            const CellEdit& changed = edit.changed.edits[index];
            if (world.nature_of(edit.before[index]).is_trunk && !world.nature_of(changed.state).is_trunk) {
                felled.push_back(edit.changed.chunk.block(LocalPos::from_index(changed.cell)));
            }
        }
        if (felled.empty()) {
            return;
        }
        const BlockPos stump = felled.front();
        search_crown(world, std::move(felled), reach_, Face::down, [&](BlockPos pos, const BlockNature& block) {
            if ((block.leaves == Leaves::wild || block.leaves == Leaves::grown) && world.may_reach(stump, pos)) {
                schedule(pos, {this, air, ticks_});
            }
            return false;
        });
    }

    bool carry_out(Surroundings& world, const Update& update, const Change& /*change*/,
                   NatureStep& step) const override {
        const BlockPos pos = update.pos;
        const BlockNature& leaf = world[pos];
        const bool is_wild = leaf.leaves == Leaves::wild && world.generated(pos) == leaf.state;
        const auto holds = [](BlockPos /*pos*/, const BlockNature& block) { return block.is_trunk; };
        if ((is_wild || leaf.leaves == Leaves::grown) && !search_crown(world, {pos}, reach_, Face::up, holds) &&
            (!is_wild || step.may_wither(pos))) {
            step.put(update.pos, air, update, NatureStep::Arrival::withers);
        }
        return true;
    }

private:
    int reach_;
    TickRange ticks_;
};

} // namespace

std::unique_ptr<NatureRule> wither(NatureFile& file) {
    return std::make_unique<WitherRule>(file);
}

} // namespace farvox::server::rules
