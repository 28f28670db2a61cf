// A sapling on sunlit soil becomes a tree of the terrain or of nature.toml, which fills only air.

#include "server/nature/nature_file.hpp"
#include "server/nature/nature_step.hpp"
#include "server/terrain/features/feature_table.hpp"
#include "server/terrain/noise/dice.hpp"

#include <algorithm>

namespace farvox::server::rules {
namespace {

// Whether the mod's own terrain files define it.
bool has_feature(const Mod* mod, std::string_view name) {
    if (mod == nullptr || mod->is_base() ||
        mod->file(fmt::format("structures/{}.toml", without_mod(name))) != nullptr) {
        return true;
    }
    DataFile file(*mod, "terrain/features.toml");
    return std::ranges::any_of(file["feature"].items(),
                               [&](const DataValue& table) { return table["name"].own_name() == name; });
}

class GrowRule final : public NatureRule {
public:
    explicit GrowRule(NatureFile& file) : is_soil_(file.blocks.size()) {
        for (const DataValue& name : file.list("soil")) {
            for (const StateId state : file.states(name)) {
                is_soil_[state] = true;
            }
        }
        ticks_ = NatureFile::tick_range(file["growth_ticks"]);
        for (const DataValue& table : file.list("tree")) {
            FeatureData tree = read_feature(table, [&](const DataValue& name) { return file.block(name); });
            file.planted_trees.push_back(tree);
            if (!planted_trees_.try_emplace(table["name"].own_name(), std::move(tree)).second) {
                table["name"].reject("there is a tree of this name already");
            }
        }
        for (const DataValue& table : file.list("sapling")) {
            for (const StateId state : file.states(table["block"])) {
                file.require_support(state, face_bit(Face::down));
            }
            for (const DataValue& feature : table["features"].items(1, limits::terrain_list_items)) {
                trees_[file.block(table["block"])].push_back(feature.reference([&](std::string_view own) {
                    return planted_trees_.contains(own) || has_feature(feature.mod(), own);
                }));
            }
        }
    }

    int precedence() const override { return 50; }
    bool may_change(const BlockNature& block) const override { return trees_.contains(block.state); }

    std::optional<Change> next_change(Surroundings& world, BlockPos pos, const BlockNature& /*block*/) const override {
        const bool thrives = is_soil_[world[pos.beside(Face::down)].state] && world.is_sunlit(pos);
        return thrives ? std::optional(Change{this, air, ticks_}) : std::nullopt;
    }

    bool carry_out(Surroundings& world, const Update& update, const Change& /*change*/,
                   NatureStep& step) const override {
        Dice dice(update.due, update.pos.x, update.pos.z);
        const std::vector<std::string>& trees = trees_.at(world[update.pos].state);
        const std::string& tree = trees[dice.integer(0, static_cast<int>(trees.size()) - 1)];

        const auto planted = planted_trees_.find(tree);
        std::vector<PlacedState> blocks = planted != planted_trees_.end() ? blocks_of(planted->second, dice.bits())
                                                                          : step.generator.feature(tree, dice.bits());
        for (PlacedState& block : blocks) {
            block.pos = {update.pos.x + block.pos.x, update.pos.y + block.pos.y, update.pos.z + block.pos.z};
        }
        if (!std::ranges::all_of(blocks, [&](const PlacedState& block) { return step.may_bury(block.pos); })) {
            return false;
        }
        for (const PlacedState& block : blocks) {
            if (block.pos == update.pos || (world[block.pos].state == air && world.may_reach(update.pos, block.pos))) {
                step.put(block.pos, world.nature_of(block.state).grown, update, NatureStep::Arrival::grows);
            }
        }
        return true;
    }

private:
    std::vector<bool> is_soil_;                                     // by state
    std::map<StateId, std::vector<std::string>> trees_;             // that each sapling may become
    std::map<std::string, FeatureData, std::less<>> planted_trees_; // which are in no world's terrain data
    TickRange ticks_;
};

} // namespace

std::unique_ptr<NatureRule> grow(NatureFile& file) {
    return std::make_unique<GrowRule>(file);
}

} // namespace farvox::server::rules
