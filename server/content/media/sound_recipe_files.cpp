#include "server/content/media/sound_recipe_files.hpp"

#include "common/synth/sound_recipe.hpp"
#include "server/content/assets.hpp"
#include "server/content/blocks.hpp"

namespace farvox::server {
namespace {

using SoundTables = std::map<std::string, DataValue, std::less<>>;

void read_sound_numbers(const DataValue& table, auto& owner, const auto& numbers) {
    for (const auto& number : numbers) {
        owner.*number.member = table[number.key].number_or(owner.*number.member, number.least, number.most);
    }
}

// A list, or one number alone. It is empty if the value is absent.
std::vector<float> read_sound_list(const DataValue& value, size_t max_count, float least, float most) {
    std::vector<float> numbers;
    if (value) {
        for (const DataValue& item : value.is_list() ? value.items(1, max_count) : std::vector{value}) {
            numbers.push_back(item.number(least, most));
        }
    }
    return numbers;
}

std::vector<float> read_frequencies(const DataValue& value, size_t max_count) {
    return read_sound_list(value, max_count, limits::lowest_sound_hz, limits::highest_sound_hz);
}

Wobble read_wobble(const DataValue& value, float deepest) {
    if (!value) {
        return {};
    }
    const std::vector<DataValue> pair = value.items(2, 2);
    return {pair[0].number(0, fastest_wobble_hz), pair[1].number(0, deepest)};
}

void read_source(const DataValue& table, SoundLayer& layer) {
    using enum SoundLayer::Source;
    int sources = 0;
    for (const auto& [key, source] : {std::pair{"voice", voice}, {"tone", tone}, {"noise", noise}}) {
        if (const DataValue hz = table[key]) {
            layer.source = source;
            layer.hz = read_frequencies(hz, limits::sound_curve_points);
            ++sources;
        }
    }
    if (sources != 1) {
        table.reject("each needs exactly one of voice, tone and noise, such as { tone = 440 }");
    }
    const auto allow = [&](bool is_allowed, std::string_view sort, std::initializer_list<std::string_view> keys) {
        for (const std::string_view key : keys) {
            if (!is_allowed) {
                table[key].reject(fmt::format("only {} has this", sort));
            }
        }
    };
    allow(layer.source == voice, "a voice", {"formants", "end_formants", "bright", "breath"});
    allow(layer.source == tone, "a tone", {"overtones"});
    allow(layer.source == noise, "a noise", {"width"});
    allow(layer.source != noise, "a voice or a tone", {"rough"});
}

SoundLayer read_sound_layer(const DataValue& table) {
    SoundLayer layer;
    read_source(table, layer);
    read_sound_numbers(table, layer, layer_numbers);
    if (const DataValue level = table["level"]) {
        layer.level = read_sound_list(level, limits::sound_curve_points, 0, 1);
    }
    layer.vibrato = read_wobble(table["vibrato"], deepest_vibrato_semitones);
    layer.tremolo = read_wobble(table["tremolo"], 1);
    layer.overtones = read_sound_list(table["overtones"], limits::sound_overtones, lowest_overtone, highest_overtone);
    layer.formants_hz = read_frequencies(table["formants"], limits::sound_formants);
    const DataValue ends = table["end_formants"];
    layer.end_formants_hz = ends ? read_frequencies(ends, limits::sound_formants) : layer.formants_hz;
    if (layer.end_formants_hz.size() != layer.formants_hz.size()) {
        ends.reject("must be as many as formants");
    }
    if (const DataValue repeat = table["repeat"]) {
        layer.repeat.count = repeat["count"].integer(1, limits::sound_repeats);
        read_sound_numbers(repeat, layer.repeat, repeat_numbers);
    }
    return layer;
}

AmbientRule read_ambient_rule(const DataValue& table, const BlockRegistry& blocks) {
    AmbientRule rule;
    for (const DataValue& name : table["from"].items(1, limits::ambient_blocks)) {
        rule.blocks.push_back(blocks[read_block_name(name, blocks)].name);
    }
    if (const DataValue when = table["when"]) {
        rule.parts_of_day = 0;
        for (const DataValue& part : when.is_list() ? when.items(1, part_of_day_names.size()) : std::vector{when}) {
            rule.parts_of_day |= 1U << part.choice({part_of_day_names.begin(), part_of_day_names.end()});
        }
    }
    rule.every_s =
        table["every"].number_or(rule.every_s, limits::shortest_ambient_seconds, limits::longest_ambient_seconds);
    return rule;
}

// NOLINTNEXTLINE(misc-no-recursion): bounded by sound_likeness_depth
SoundRecipe read_sound_recipe(const DataValue& table, const SoundTables& tables, int depth) {
    SoundRecipe recipe;
    const DataValue like = table["like"];
    if (like && depth == limits::sound_likeness_depth) {
        like.reject(fmt::format("leads in a circle, or through more than {} sounds", limits::sound_likeness_depth));
    } else if (const auto other = like ? find_named(like, tables, "[[sound]]") : tables.end(); other != tables.end()) {
        recipe = read_sound_recipe(other->second, tables, depth + 1);
    }
    if (const DataValue layers = table["layers"]; layers || !like) {
        recipe.layers.clear();
        for (const DataValue& layer : layers.items(1, limits::sound_layers)) {
            recipe.layers.push_back(read_sound_layer(layer));
        }
    }
    if (const DataValue group = table["group"]) {
        recipe.group = static_cast<SoundGroup>(group.choice({sound_group_names.begin(), sound_group_names.end()}));
    }
    read_sound_numbers(table, recipe, recipe_numbers);
    return recipe;
}

void check_sound_length(const DataValue& name, const SoundRecipe& recipe) {
    if (recipe.seconds() > limits::synthesised_seconds) {
        name.reject(fmt::format("'{}' lasts {:.2f} s, and a [[sound]] at most {}", name.text(), recipe.seconds(),
                                limits::synthesised_seconds));
    } else if (recipe.layer_seconds() > limits::sound_layer_seconds) {
        name.reject(fmt::format("the layers of '{}' and their repeats last {:.1f} s together, and at most {}",
                                name.text(), recipe.layer_seconds(), limits::sound_layer_seconds));
    }
}

} // namespace

SoundRecipeFiles::SoundRecipeFiles(std::span<const ModPtr> mods) : files_(mods, "sounds.toml") {
    for (const ModPtr& mod : mods) {
        for (const std::string& path : mod->files_in("sounds", ".toml")) {
            files_.add(*mod, path);
        }
    }
    for (const Definition& sound : read_definitions(files_, "sound", limits::sound_recipes)) {
        tables_.emplace(sound.name, sound.table);
    }
}

Result<std::vector<Asset>> SoundRecipeFiles::names() const {
    FARVOX_TRY(files_.check_values());
    std::vector<Asset> assets;
    assets.reserve(tables_.size());
    for (const auto& [name, table] : tables_) {
        assets.push_back({{AssetKind::sound_recipes, name}, share(Bytes())});
    }
    return assets;
}

// `ambient` is the one key that `like` does not take over.
Result<std::vector<Asset>> SoundRecipeFiles::recipes(const BlockRegistry& blocks) const {
    std::vector<Asset> assets;
    for (const auto& [name, table] : tables_) {
        SoundRecipe recipe = read_sound_recipe(table, tables_, 0);
        if (const DataValue ambient = table["ambient"]) {
            recipe.ambient = read_ambient_rule(ambient, blocks);
        }
        check_sound_length(table["name"], recipe);
        FARVOX_TRY(files_.check_values());
        assets.push_back(make_asset(AssetKind::sound_recipes, name, encode_sound_recipe(name, recipe)));
    }
    FARVOX_TRY(files_.check());
    return assets;
}

} // namespace farvox::server
