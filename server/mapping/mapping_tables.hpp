// The mapping of all mods, with its patterns written out and our names looked up.
#pragma once

#include "common/formats/foreign_build.hpp"
#include "common/translation/translation.hpp"
#include "server/content/content.hpp"
#include "server/mapping/foreign_state.hpp"

#include <limits>
#include <set>
#include <unordered_map>

namespace farvox::server {

struct StateRule {
    NamedValues when;
    NamedValues then;
    Grade grade;
};

// Every one whose conditions are met applies. Those with more conditions come later, and so have the last word.
using StateRules = std::vector<StateRule>;

// Of the rules that fit a state, the highest applies, and of equals the last.
struct RuleRank {
    uint16_t layer = 0; // the base game's is 0, then each mod's, then each further file's
    uint8_t conditions = 0;
    bool is_spelled_out = false; // with no list of words

    auto operator<=>(const RuleRank&) const = default;
};

template <typename Target>
struct MappingRule {
    Target target{};
    Grade grade;
    NamedValues when;
    std::shared_ptr<const StateRules> states;
    RuleRank rank;
    std::pair<int32_t, int32_t> versions{0, std::numeric_limits<int32_t>::max()};

    bool fits(const ForeignState& state) const {
        const int32_t version = std::max(state.data_version, 0);
        return version >= versions.first && version <= versions.second && state.meets(when);
    }
};

template <typename Target>
class RuleTable {
public:
    using Rule = MappingRule<Target>;

    void add(const std::string& name, Rule rule) { rules_[name].push_back(std::move(rule)); }

    bool has(const std::string& name) const { return rules_.contains(name); }

    // By its own name, and by each "prefix_*" that it has. Of equal layers, the longer name wins.
    const Rule* find(const ForeignState& state) const {
        const Rule* best = best_of(state.name, state);
        for (size_t end = state.name.size(); end-- > 0;) {
            if (state.name[end] == '_' || state.name[end] == ':') {
                const Rule* wider = best_of(state.name.substr(0, end + 1) + '*', state);
                best = wider != nullptr && (best == nullptr || wider->rank.layer > best->rank.layer) ? wider : best;
            }
        }
        return best;
    }

private:
    const Rule* best_of(const std::string& name, const ForeignState& state) const {
        const Rule* best = nullptr;
        if (const auto found = rules_.find(name); found != rules_.end()) {
            for (const Rule& rule : found->second) {
                best = (best == nullptr || rule.rank >= best->rank) && rule.fits(state) ? &rule : best;
            }
        }
        return best;
    }

    std::unordered_map<std::string, std::vector<Rule>> rules_;
};

using BlockRule = MappingRule<StateId>;

// The rules that can be read backwards, for one game.
struct ReverseRules {
    struct Named {
        std::string name;
        BlockRule rule;
    };

    std::map<StateId, std::vector<Named>> blocks; // by our default state, the exact ones first
    std::map<ItemId, std::string> items;
};

// It applies to a name that has all of its words.
template <typename Target>
struct WordRule {
    std::vector<std::string> words;
    MappingRule<Target> rule;
};

struct GuessRules {
    std::vector<WordRule<StateId>> shapes;
    std::vector<WordRule<StateId>> materials;
    std::vector<WordRule<std::string>> biomes;
    std::vector<StateId> colours;   // what a voxel's colour chooses among
    std::set<StateId> no_stand_ins; // an export writes these only for themselves
    StateId unknown = air;          // for a name that suggests nothing
};

struct MappingTables {
    RuleTable<ForeignState> renames;
    RuleTable<StateId> blocks;
    RuleTable<ItemId> items;
    RuleTable<std::string> biomes;
    RuleTable<StateId> exports; // by our own names: what is written in a block's place
    std::map<SourceGame, ReverseRules> reverse;
    GuessRules guesses;
};

// Reads mapping.toml and mapping/*.toml of each mod, and then those of `files` that exist.
Result<MappingTables> read_mapping(const Content& content, std::span<const Path> files);

// The rule's block, with the properties that its `states` make of those of `state`, and in water if that is.
Translation apply_rule(const BlockRule& rule, const ForeignState& state, const BlockRegistry& blocks);

// `onto` with those properties of `from` that it can have.
StateId with_properties_of(StateId onto, StateId from, const BlockRegistry& blocks);

} // namespace farvox::server
