#include "server/mapping/translator.hpp"

#include "common/base/text.hpp"
#include "common/translation/limits.hpp"
#include "server/mapping/block_export.hpp"
#include "server/mapping/block_guesser.hpp"
#include "server/mapping/limits.hpp"

#include <algorithm>
#include <charconv>

namespace farvox::server {
namespace {

constexpr std::string_view own_prefix = "farvox:";
constexpr std::string_view voxel_prefix = "vox:#";

std::optional<Rgb> voxel_colour(std::string_view text) {
    uint32_t rgb = 0;
    const char* end = text.data() + text.size();
    if (!text.starts_with(voxel_prefix) || text.size() != voxel_prefix.size() + 6 ||
        std::from_chars(text.data() + voxel_prefix.size(), end, rgb, 16).ptr != end) {
        return std::nullopt;
    }
    return Rgb{static_cast<uint8_t>(rgb >> 16), static_cast<uint8_t>(rgb >> 8), static_cast<uint8_t>(rgb)};
}

ForeignState read_state(std::string_view text, int32_t data_version) {
    ForeignState state = ForeignState::parse(text, data_version);
    state.name.resize(std::min(state.name.size(), limits::foreign_name_bytes));
    state.spell_out_numbers();
    return state;
}

// Its properties come along. So do its numbers, unless they gave way to the named properties of Minecraft 1.13.
ForeignState renamed(const ForeignState& state, const MappingRule<ForeignState>& rule) {
    ForeignState next{rule.target.name, state.properties, state.data_version};
    if (!next.name.starts_with("legacy:")) {
        std::erase_if(next.properties, [](const NamedValue& property) { return property.key == "data"; });
    }
    for (const StateRule& change : *rule.states) {
        for (const NamedValue& property : state.meets(change.when) ? change.then : NamedValues()) {
            set_property(next.properties, property);
        }
    }
    for (const NamedValue& property : rule.target.properties) {
        set_property(next.properties, property);
    }
    return next;
}

// Gives `state` its present name, unless a later file has a rule for the old one. Null if no rule fits.
const BlockRule* find_block_rule(ForeignState& state, const MappingTables& tables) {
    for (size_t step = 0;; ++step) {
        const BlockRule* rule = tables.blocks.find(state);
        const MappingRule<ForeignState>* rename = tables.renames.find(state);
        if (rename == nullptr || step == limits::mapping_renames ||
            (rule != nullptr && rule->rank.layer > rename->rank.layer)) {
            return rule;
        }
        state = renamed(state, *rename);
    }
}

// One of ours, perhaps from a server with other mods. Nothing if this one lacks the block.
std::optional<Translation> own_block(std::string_view text, const BlockRegistry& blocks) {
    const ForeignState state = ForeignState::parse(text);
    const Result<StateId> usual = blocks.defines(state.name) ? blocks.parse(state.name) : Error{};
    if (!usual) {
        return std::nullopt;
    }
    Translation translation{*usual, {*usual == air ? Match::empty : Match::exact}, state.name};
    for (const auto& [key, value] : state.properties) {
        const std::optional<StateId> changed = blocks.with_property(translation.state, key, value);
        translation.state = changed.value_or(translation.state);
        translation.grade.match = changed || *usual == air ? translation.grade.match : Match::stand_in;
    }
    return translation;
}

std::optional<uint8_t> place_of_biome(std::string_view name, std::span<const Biome> ours) {
    const auto found = std::ranges::find(ours, name, &Biome::name);
    return found == ours.end() ? std::nullopt : std::optional(static_cast<uint8_t>(found - ours.begin()));
}

} // namespace

Translator::Translator(const Content& content, MappingTables tables)
    : blocks_(content.blocks), items_(content.items), tables_(std::make_unique<const MappingTables>(std::move(tables))),
      likeness_(std::make_unique<const BlockLikeness>(content)),
      guesser_(std::make_unique<const BlockGuesser>(tables_->guesses, *blocks_, *likeness_)) {}

Translator::~Translator() = default;

Translation Translator::block(std::string_view text, int32_t data_version) const {
    if (text.starts_with(own_prefix)) {
        text.remove_prefix(own_prefix.size());
        if (const std::optional<Translation> own = own_block(text, *blocks_)) {
            return *own;
        }
    }
    ForeignState state = read_state(text, data_version);
    const BlockRule* rule = find_block_rule(state, *tables_);
    const std::optional<Rgb> colour = voxel_colour(text);
    Translation translation = rule != nullptr ? apply_rule(*rule, state, *blocks_)
                              : colour        ? guesser_->voxel(*colour)
                                              : guesser_->block(state);
    translation.source = escape_controls(state.name);
    return translation;
}

// An item that no rule names may be that of a block, if ours is much the same.
ItemId Translator::item(std::string_view text) const {
    ForeignState state = read_state(text, 0);
    if (const MappingRule<ItemId>* rule = tables_->items.find(state)) {
        return rule->target;
    }
    const BlockRule* rule = find_block_rule(state, *tables_);
    if (const MappingRule<ItemId>* by_new_name = tables_->items.find(state)) {
        return by_new_name->target;
    }
    const bool is_alike = rule != nullptr && rule->target != air && rule->grade.same_shape && rule->grade.like_material;
    return is_alike ? items_->find((*blocks_)[rule->target].name) : no_item;
}

TranslatedNames Translator::translate(const ForeignNames& names) const {
    TranslatedNames translated;
    for (const std::string& name : names.blocks) {
        translated.blocks.push_back(block(name, names.data_version));
    }
    for (const std::string& name : names.items) {
        translated.items.push_back(item(name));
    }
    return translated;
}

ConvertedBuild Translator::convert(const ForeignBuild& build) const {
    return *convert_build(build, translate(names_in(build)), *blocks_, *items_);
}

uint8_t Translator::biome(std::string_view name, std::span<const Biome> ours) const {
    if (const std::optional<uint8_t> named = biome_of_ground(name, ours)) {
        return *named;
    }
    return place_of_biome(guesser_->biome(name.substr(0, limits::foreign_name_bytes)), ours).value_or(0);
}

std::optional<uint8_t> Translator::biome_of_ground(std::string_view text, std::span<const Biome> ours) const {
    const MappingRule<std::string>* rule = tables_->biomes.find(read_state(text, 0));
    return rule == nullptr ? std::nullopt : place_of_biome(rule->target, ours);
}

std::string Translator::export_block(StateId id, SourceGame game) const {
    return game == SourceGame::farvox ? std::string(own_prefix) + (*blocks_)[id].text
                                      : exported_state(id, game, *tables_, *blocks_, *likeness_).text();
}

std::string Translator::export_item(ItemId id, SourceGame game) const {
    const auto reverse = tables_->reverse.find(game);
    if (reverse == tables_->reverse.end()) {
        return "";
    }
    if (const auto named = reverse->second.items.find(id); named != reverse->second.items.end()) {
        return named->second;
    }
    const StateId block = (*items_)[id].block;
    return block == air ? "" : exported_state(block, game, *tables_, *blocks_, *likeness_).name;
}

Path mapping_file(const Path& world_folder) {
    return world_folder / "mapping.toml";
}

Result<TranslatorPtr> load_translator(const Content& content, std::span<const Path> files) {
    MappingTables tables = FARVOX_TRY(read_mapping(content, files));
    return std::make_shared<const Translator>(content, std::move(tables));
}

} // namespace farvox::server
