// All rules of nature, with what the data files say about each block state.
#pragma once

#include "server/content/content.hpp"
#include "server/nature/nature_rule.hpp"
#include "server/terrain/terrain_data.hpp"

namespace farvox::server {

class DataFiles;

class NatureRules {
public:
    explicit NatureRules(NatureFile& file);

    // An alias has the nature of the state that it stands for.
    const BlockNature& operator[](StateId state) const { return natures_[state]; }

    // Null if there is none of that name.
    const NatureRule* find(std::string_view name) const;

    // Of one of these rules.
    std::string_view name_of(const NatureRule* rule) const;

    // By the first rule that would change the cell. `lost_support` is only for when one has just gone, so that a torch
    // may be placed anywhere.
    std::optional<Change> next_change(Surroundings& world, BlockPos pos, bool lost_support) const;

    // Adds every cell whose next_change may differ now that the cell at `pos` has changed.
    void find_disturbed(Surroundings& world, BlockPos pos, DisturbedCells& disturbed) const;

    // As NatureRule::set_off, for each rule.
    void set_off(Surroundings& world, const BlocksEdited& edit, const ScheduleChange& schedule) const;

    // Those of nature.toml, which are in no world's terrain.
    const std::vector<FeatureData>& planted_trees() const { return planted_trees_; }

private:
    struct Named {
        std::string_view name;
        std::unique_ptr<NatureRule> rule;
    };

    std::vector<Named> rules_; // by precedence
    std::vector<BlockNature> natures_;
    std::vector<FeatureData> planted_trees_;
};

using NatureRulesPtr = std::shared_ptr<const NatureRules>;

Result<NatureRulesPtr> read_nature_rules(DataFiles files, const BlockRegistry& blocks);

// From the nature.toml of each mod.
Result<NatureRulesPtr> load_nature_rules(const Content& content);

} // namespace farvox::server
