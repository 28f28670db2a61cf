#include "server/nature/nature_rules.hpp"

#include "server/nature/nature_file.hpp"
#include "server/nature/nature_step.hpp"

#include <algorithm>

namespace farvox::server {

bool NatureRule::carry_out(Surroundings& /*world*/, const Update& update, const Change& change,
                           NatureStep& step) const {
    step.put(update.pos, change.state, update);
    return true;
}

NatureRules::NatureRules(NatureFile& file) {
    for (const auto& [name, make] : nature_rule_makers()) {
        rules_.push_back({name, make(file)});
    }
    planted_trees_ = file.planted_trees;
    std::ranges::stable_sort(rules_, {}, [](const Named& named) { return named.rule->precedence(); });

    for (const BlockNature& own : file.natures) {
        BlockNature& nature = natures_.emplace_back(file.natures[file.blocks.canonical(own.state)]);
        for (const Named& named : rules_) {
            if (named.rule->may_change(nature)) {
                nature.rules.push_back(named.rule.get());
            }
        }
    }
}

const NatureRule* NatureRules::find(std::string_view name) const {
    const auto found = std::ranges::find(rules_, name, &Named::name);
    return found == rules_.end() ? nullptr : found->rule.get();
}

std::string_view NatureRules::name_of(const NatureRule* rule) const {
    const auto found = std::ranges::find(rules_, rule, [](const Named& named) { return named.rule.get(); });
    FARVOX_ASSERT(found != rules_.end());
    return found->name;
}

void NatureRules::set_off(Surroundings& world, const BlocksEdited& edit, const ScheduleChange& schedule) const {
    for (const Named& named : rules_) {
        named.rule->set_off(world, edit, schedule);
    }
}

std::optional<Change> NatureRules::next_change(Surroundings& world, BlockPos pos, bool lost_support) const {
    return world.as_seen_from(pos, [&]() -> std::optional<Change> {
        const BlockNature& block = world[pos];
        for (const NatureRule* rule : block.rules) {
            const bool is_asked = lost_support || !rule->waits_for_lost_support();
            if (const std::optional<Change> change = is_asked ? rule->next_change(world, pos, block) : std::nullopt) {
                return change;
            }
        }
        return std::nullopt;
    });
}

void NatureRules::find_disturbed(Surroundings& world, BlockPos pos, DisturbedCells& disturbed) const {
    EditedCell edited{pos, world[pos], {}};
    if (edited.block.is_lively) {
        disturbed.add(pos);
    }
    for (const Face face : all_faces) {
        const BlockNature& neighbour = world[pos.beside(face)];
        edited.beside[static_cast<size_t>(face)] = &neighbour;
        if (neighbour.is_lively) {
            disturbed.add(pos.beside(face));
        }
    }
    for (const Named& named : rules_) {
        named.rule->find_disturbed(world, edited, disturbed);
    }
}

Result<NatureRulesPtr> read_nature_rules(DataFiles files, const BlockRegistry& blocks) {
    NatureFile file(std::move(files), blocks);
    auto rules = std::make_shared<const NatureRules>(file);
    FARVOX_TRY(file.check());
    return rules;
}

Result<NatureRulesPtr> load_nature_rules(const Content& content) {
    return read_nature_rules(DataFiles(content.mods.loaded, "nature.toml"), *content.blocks);
}

} // namespace farvox::server
