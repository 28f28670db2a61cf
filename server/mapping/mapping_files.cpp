#include "common/base/limits.hpp"
#include "common/base/text.hpp"
#include "common/platform/disk.hpp"
#include "server/content/data_files.hpp"
#include "server/mapping/mapping_tables.hpp"
#include "server/mapping/rule_patterns.hpp"

#include <algorithm>
#include <array>
#include <set>

namespace farvox::server {
namespace {

// The lists that a table of rules may have, in the order in which they are read.
constexpr std::array<std::pair<std::string_view, Grade>, 5> graded_lists{{
    {"exact", {Match::exact, true, true}},
    {"alike", {Match::stand_in, true, true}},
    {"other_material", {Match::stand_in, true, false}},
    {"other_shape", {Match::stand_in, false, true}},
    {"other", {Match::stand_in, false, false}},
}};

// The lists of what becomes air.
constexpr std::array<std::pair<std::string_view, Grade>, 3> airy_lists{{
    {"empty", {Match::empty, true, true}},
    {"markers", marker_grade},
    {"left_out", {Match::left_out, false, false}},
}};

struct MappingFile {
    std::unique_ptr<DataFile> data;
    uint16_t layer = 0;
    std::string name_space;
    std::optional<SourceGame> game;   // to which its rules also lead back
    std::vector<std::string> too_new; // parts of names that the exported version of that game lacks
};

// A table such as [[blocks]], with what all its rules share.
struct RuleGroup {
    const MappingFile& file;
    DataValue table;
    std::string name_space;
    std::shared_ptr<const StateRules> states;
};

MappingFile open_mapping_file(std::unique_ptr<DataFile> data, size_t layer) {
    MappingFile file{std::move(data), static_cast<uint16_t>(layer)};
    if (const DataValue name_space = (*file.data)["namespace"]) {
        file.name_space = name_space.text();
    }
    if (const DataValue game = (*file.data)["exports_to"]) {
        file.game = game.choice({"minecraft", "luanti"}) == 0 ? SourceGame::minecraft : SourceGame::luanti;
    }
    for (const DataValue& part : (*file.data)["too_new"].items()) {
        file.too_new.push_back(part.text());
    }
    return file;
}

// "35:4" is a name of the group's namespace, and "default:stone" has its own.
ForeignState foreign_name(const RuleGroup& group, std::string_view text) {
    const std::string_view name = text.substr(0, text.find('['));
    const size_t colon = name.find(':');
    const bool has_namespace = colon != std::string_view::npos && name.find_first_not_of("0123456789") != colon;
    return ForeignState::parse(
        has_namespace || group.name_space.empty() ? std::string(text) : fmt::format("{}:{}", group.name_space, text));
}

// "minecraft:stone[axis=y]" with no arrow is our "stone".
std::string_view our_side(const PlainRule& plain) {
    std::string_view text = plain.to;
    if (plain.to == plain.from) {
        text = text.substr(0, text.find('['));
        text.remove_prefix(text.find(':') + 1);
    }
    return text;
}

void reject_rule(const DataValue& rule, const PlainRule& plain, std::string_view cause) {
    const std::string word = plain.word_place.empty() ? "" : fmt::format(" with the word at {}", plain.word_place);
    rule.reject(fmt::format("for '{}'{}: {}", escape_controls(plain.from), word, cause));
}

class MappingReader {
public:
    MappingReader(const Content& content, std::vector<MappingFile> files)
        : content_(content), blocks_(*content.blocks), files_(std::move(files)) {}

    Result<MappingTables> read() && {
        learn_our_names();
        for (const auto& [key, read_table] :
             {std::pair("words", &MappingReader::read_words), std::pair("states", &MappingReader::read_states),
              std::pair("blocks", &MappingReader::read_blocks), std::pair("renames", &MappingReader::read_renames),
              std::pair("items", &MappingReader::read_items), std::pair("biomes", &MappingReader::read_biomes),
              std::pair("exports", &MappingReader::read_exports), std::pair("guesses", &MappingReader::read_guesses)}) {
            FARVOX_TRY(read_tables(key, read_table));
        }
        for (const auto& [rule, name] : new_names_) {
            if (!tables_.blocks.has(name) && !tables_.renames.has(name)) {
                rule.reject(fmt::format("no rule says what '{}' is", escape_controls(name)));
            }
        }
        FARVOX_TRY(read_tables("words", &MappingReader::check_words_are_used));
        for (const MappingFile& file : files_) {
            FARVOX_TRY(file.data->check());
        }
        return std::move(tables_);
    }

private:
    using VisitRule = std::function<void(const DataValue& rule, const PlainRule& plain)>;

    using ReadTable = void (MappingReader::*)(const MappingFile&, const DataValue&);

    // Stops at the first mistake, of which others would only be echoes.
    Result<> read_tables(std::string_view key, ReadTable read_table) {
        for (const MappingFile& file : files_) {
            for (const DataValue& table : (*file.data)[key].items()) {
                (this->*read_table)(file, table);
            }
            FARVOX_TRY(file.data->check_values());
        }
        return {};
    }

    void for_each_rule(const DataValue& list, Grade grade, const VisitRule& visit) {
        for (const DataValue& rule : list.items()) {
            patterns_.write_out(rule, grade, [&](const PlainRule& plain) { visit(rule, plain); });
        }
    }

    void for_each_graded_rule(const DataValue& table, const VisitRule& visit) {
        for (const auto& [key, grade] : graded_lists) {
            for_each_rule(table[key], grade, visit);
        }
    }

    void learn_our_names() {
        for (size_t id = 0; id < blocks_.size(); ++id) {
            if (blocks_.states()[id].is_default) {
                for (const BlockRegistry::Property& property : blocks_.properties_of(static_cast<StateId>(id))) {
                    our_values_[property.name].insert(property.values.begin(), property.values.end());
                }
            }
        }
        DataFiles biome_files(content_.mods.loaded, "terrain/biomes.toml");
        for (const DataValue& biome : biome_files.list("biome")) {
            our_biomes_.insert(biome["name"].own_name());
        }
    }

    void read_words(const MappingFile& file, const DataValue& table) {
        std::vector<PlainRule> words; // apart, since a list may draw on itself
        for_each_graded_rule(table, [&](const DataValue& rule, const PlainRule& plain) {
            words.push_back(plain);
            words.back().word_place = file.layer == 0 ? plain.word_place : rule.place();
        });
        const std::string list = table["name"].name();
        for (PlainRule& word : words) {
            patterns_.add_word(list, std::move(word));
        }
    }

    // A misspelt name would otherwise start a new list, and change nothing.
    void check_words_are_used(const MappingFile& /*file*/, const DataValue& table) {
        if (const DataValue name = table["name"]; !patterns_.has_used(name.text())) {
            name.reject(fmt::format("no rule has {{{}}}, so these words would change nothing", name.text()));
        }
    }

    void read_states(const MappingFile& /*file*/, const DataValue& table) {
        StateRules& rules = states_[table["name"].name()];
        for_each_graded_rule(table, [&](const DataValue& /*rule*/, const PlainRule& plain) {
            rules.push_back({parse_properties(plain.from), parse_properties(plain.to), plain.grade});
        });
    }

    void check_our_values(const DataValue& name, const StateRules& rules) const {
        for (const StateRule& rule : rules) {
            for (const auto& [key, value] : rule.then) {
                if (const auto values = our_values_.find(key);
                    values == our_values_.end() || !values->second.contains(value)) {
                    name.reject(
                        escape_controls(fmt::format("'{}' sets {}={}, which no block has", name.text(), key, value)));
                }
            }
        }
    }

    RuleGroup group_of(const MappingFile& file, const DataValue& table, bool sets_our_properties = true) {
        StateRules rules;
        for (const DataValue& name : table["states"].items()) {
            if (const auto set = states_.find(name.text()); set == states_.end()) {
                find_named(name, states_, "[[states]] table");
            } else {
                check_our_values(name, sets_our_properties ? set->second : StateRules());
                rules.insert(rules.end(), set->second.begin(), set->second.end());
            }
        }
        std::ranges::stable_sort(rules, {}, [](const StateRule& rule) { return rule.when.size(); });
        return {file, table, table["namespace"] ? table["namespace"].text() : file.name_space,
                std::make_shared<const StateRules>(std::move(rules))};
    }

    // The foreign name, and the rule for it.
    template <typename Target>
    static std::pair<std::string, MappingRule<Target>> make_rule(const RuleGroup& group, const DataValue& rule,
                                                                 const PlainRule& plain, Target target) {
        ForeignState from = foreign_name(group, plain.from);
        const size_t star = from.name.find('*');
        if (plain.from.empty() || std::ranges::count(plain.from, '[') != std::ranges::count(plain.from, ']')) {
            reject_rule(rule, plain, "a rule starts with a name, such as stone or oak_log[axis=x]");
        } else if (star != std::string::npos &&
                   (star + 1 != from.name.size() || !(from.name.ends_with("_*") || from.name.ends_with(":*")))) {
            reject_rule(rule, plain, "a * ends a name, after a _ or a :");
        }
        const RuleRank rank{group.file.layer, static_cast<uint8_t>(from.properties.size()), !plain.has_words};
        return {std::move(from.name), {std::move(target), plain.grade, std::move(from.properties), group.states, rank}};
    }

    StateId our_block(const DataValue& rule, const PlainRule& plain) const {
        return block_named(our_side(plain), rule, plain);
    }

    StateId block_named(std::string_view text, const DataValue& rule, const PlainRule& plain) const {
        const Result<StateId> state = resolve_block(blocks_, rule.mod_name(), text);
        if (!state) {
            reject_rule(rule, plain, state.error().message);
        }
        return state ? *state : air;
    }

    std::string our_biome(const DataValue& rule, const PlainRule& plain) const {
        std::string name =
            rule.reference(our_side(plain), [&](std::string_view full) { return our_biomes_.contains(full); });
        if (!our_biomes_.contains(name)) {
            reject_rule(rule, plain, fmt::format("no biome is named '{}'", escape_controls(name)));
        }
        return name;
    }

    // Null unless an export may write `name` for what the rule makes of it.
    ReverseRules* reverse_for(const MappingFile& file, const std::string& name, Grade grade) {
        const auto is_in_name = [&](const std::string& part) { return name.find(part) != std::string::npos; };
        const bool leads_back = file.game && grade.same_shape && grade.like_material && !name.ends_with('*') &&
                                !name.starts_with("legacy:") && std::ranges::none_of(file.too_new, is_in_name);
        return leads_back ? &tables_.reverse[*file.game] : nullptr;
    }

    void add_block_rule(const RuleGroup& group, const DataValue& rule, const PlainRule& plain, StateId target) {
        auto [name, made] = make_rule(group, rule, plain, target);
        if (name.find(':') == std::string::npos && made.grade.match != Match::empty) {
            reject_rule(rule, plain, "a name needs its namespace, as in minecraft:stone");
        }
        if (ReverseRules* reverse = reverse_for(group.file, name, made.grade)) {
            std::vector<ReverseRules::Named>& named = reverse->blocks[blocks_.default_of(target)];
            const auto match_of = [](const ReverseRules::Named& other) { return other.rule.grade.match; };
            named.insert(std::ranges::upper_bound(named, made.grade.match, {}, match_of), {name, made});
        }
        tables_.blocks.add(name, std::move(made));
    }

    void read_blocks(const MappingFile& file, const DataValue& table) {
        const RuleGroup group = group_of(file, table);
        for_each_graded_rule(table, [&](const DataValue& rule, const PlainRule& plain) {
            const StateId target = our_block(rule, plain);
            if (target == air) {
                reject_rule(rule, plain, "what becomes air belongs in `left_out` or `empty`");
            }
            add_block_rule(group, rule, plain, target);
        });
        for_each_rule(table["ground_only"], {Match::left_out, false, false},
                      [&](const DataValue& rule, const PlainRule& plain) {
                          add_block_rule(group, rule, plain, our_block(rule, plain));
                      });
        for (const auto& [key, grade] : airy_lists) {
            for_each_rule(table[key], grade, [&](const DataValue& rule, const PlainRule& plain) {
                if (plain.to != plain.from) {
                    reject_rule(rule, plain, "it becomes air, so the rule has no ->");
                }
                add_block_rule(group, rule, plain, air);
            });
        }
    }

    void read_renames(const MappingFile& file, const DataValue& table) {
        const RuleGroup group = group_of(file, table, false);
        const RuleGroup new_names{file, table, table["to"] ? table["to"].text() : group.name_space, nullptr};
        const std::vector<DataValue> versions =
            table["versions"] ? table["versions"].items(2, 2) : std::vector<DataValue>();
        for_each_rule(table["rules"], {}, [&](const DataValue& rule, const PlainRule& plain) {
            auto [name, made] = make_rule(group, rule, plain, foreign_name(new_names, plain.to));
            if (versions.size() == 2) {
                made.versions = {versions[0].integer(0, INT32_MAX), versions[1].integer(0, INT32_MAX)};
            }
            new_names_.emplace_back(rule, made.target.name);
            tables_.renames.add(name, std::move(made));
        });
    }

    void read_items(const MappingFile& file, const DataValue& table) {
        const RuleGroup group = group_of(file, table);
        for_each_rule(table["rules"], {}, [&](const DataValue& rule, const PlainRule& plain) {
            const Result<ItemStack> stack = resolve_item(*content_.items, rule.mod_name(), our_side(plain));
            if (!stack) {
                reject_rule(rule, plain, stack.error().message);
                return;
            }
            auto [name, made] = make_rule(group, rule, plain, stack->item);
            if (ReverseRules* reverse = reverse_for(file, name, made.grade); reverse != nullptr && made.when.empty()) {
                reverse->items.emplace(stack->item, name);
            }
            tables_.items.add(name, std::move(made));
        });
    }

    void read_biomes(const MappingFile& file, const DataValue& table) {
        const RuleGroup group = group_of(file, table);
        for_each_rule(table["rules"], {}, [&](const DataValue& rule, const PlainRule& plain) {
            auto [name, made] = make_rule(group, rule, plain, our_biome(rule, plain));
            tables_.biomes.add(name, std::move(made));
        });
    }

    void read_exports(const MappingFile& file, const DataValue& table) {
        RuleGroup group = group_of(file, table);
        group.name_space.clear();
        for_each_rule(table["rules"], {}, [&](const DataValue& rule, const PlainRule& plain) {
            auto [name, made] = make_rule(group, rule, plain, our_block(rule, plain));
            tables_.exports.add(blocks_[block_named(name, rule, plain)].name, std::move(made));
        });
    }

    void read_guesses(const MappingFile& file, const DataValue& table) {
        const RuleGroup group = group_of(file, table);
        GuessRules& guesses = tables_.guesses;
        const auto read_list = [&]<typename Target>(std::string_view key, std::vector<WordRule<Target>>& rules,
                                                    Target (MappingReader::*ours)(const DataValue&, const PlainRule&)
                                                        const) {
            for_each_rule(table[key], {Match::guessed, true, true}, [&](const DataValue& rule, const PlainRule& plain) {
                const std::vector<std::string_view> words = split(plain.from, '_');
                rules.push_back(
                    {{words.begin(), words.end()}, make_rule(group, rule, plain, (this->*ours)(rule, plain)).second});
            });
        };
        read_list("shapes", guesses.shapes, &MappingReader::our_block);
        read_list("materials", guesses.materials, &MappingReader::our_block);
        read_list("biomes", guesses.biomes, &MappingReader::our_biome);
        for_each_rule(table["colours"], {}, [&](const DataValue& rule, const PlainRule& plain) {
            guesses.colours.push_back(block_named(plain.to, rule, plain));
        });
        for_each_rule(table["no_stand_ins"], {}, [&](const DataValue& rule, const PlainRule& plain) {
            guesses.no_stand_ins.insert(block_named(plain.to, rule, plain));
        });
        if (const DataValue unknown = table["unknown"]) {
            guesses.unknown = block_named(unknown.text(), unknown, {.from = "unknown"});
        }
    }

    const Content& content_;
    const BlockRegistry& blocks_;
    std::vector<MappingFile> files_;
    RulePatterns patterns_;
    std::map<std::string, StateRules, std::less<>> states_;
    std::map<std::string, std::set<std::string>> our_values_; // by property
    std::set<std::string, std::less<>> our_biomes_;
    std::vector<std::pair<DataValue, std::string>> new_names_; // of renames, which must lead somewhere
    MappingTables tables_;
};

} // namespace

Result<MappingTables> read_mapping(const Content& content, std::span<const Path> files) {
    std::vector<MappingFile> opened;
    size_t layer = 0;
    for (const ModPtr& mod : content.mods.loaded) {
        std::vector<std::string> paths = mod->files_in("mapping", ".toml");
        paths.emplace_back("mapping.toml");
        for (const std::string& path : paths) {
            opened.push_back(open_mapping_file(std::make_unique<DataFile>(*mod, path), layer));
        }
        ++layer;
    }
    for (const Path& path : files) {
        if (file_exists(path)) {
            const std::string bytes = FARVOX_TRY(read_file(path, limits::data_file_bytes));
            opened.push_back(open_mapping_file(std::make_unique<DataFile>(path.string(), bytes), layer++));
        }
    }
    return MappingReader(content, std::move(opened)).read();
}

} // namespace farvox::server
