#include "common/synth/sound_recipe.hpp"

#include "common/asset/limits.hpp"
#include "common/asset/plain_form.hpp"
#include "common/base/compression.hpp"

#include <algorithm>

namespace farvox {
namespace {

void write_numbers(PlainWriter& out, const auto& owner, const auto& numbers) {
    for (const auto& number : numbers) {
        out.number(owner.*number.member);
    }
}

void read_numbers(PlainReader& in, auto& owner, const auto& numbers) {
    for (const auto& number : numbers) {
        owner.*number.member = in.number(number.least, number.most);
    }
}

void write_list(PlainWriter& out, const std::vector<float>& values) {
    out.count(values.size());
    for (const float value : values) {
        out.number(value);
    }
}

std::vector<float> read_list(PlainReader& in, size_t max_count, float least, float most) {
    std::vector<float> values(in.count(max_count));
    std::ranges::generate(values, [&] { return in.number(least, most); });
    return values;
}

void write_layer(PlainWriter& out, const SoundLayer& layer) {
    out.byte(static_cast<uint8_t>(layer.source));
    for (const auto* list : {&layer.hz, &layer.level, &layer.formants_hz, &layer.end_formants_hz, &layer.overtones}) {
        write_list(out, *list);
    }
    write_numbers(out, layer, layer_numbers);
    for (const Wobble wobble : {layer.vibrato, layer.tremolo}) {
        out.number(wobble.hz);
        out.number(wobble.depth);
    }
    out.count(layer.repeat.count);
    write_numbers(out, layer.repeat, repeat_numbers);
}

SoundLayer read_layer(PlainReader& in) {
    const auto read_hz = [&](size_t max_count) {
        return read_list(in, max_count, limits::lowest_sound_hz, limits::highest_sound_hz);
    };
    SoundLayer layer;
    layer.source = static_cast<SoundLayer::Source>(in.byte());
    layer.hz = read_hz(limits::sound_curve_points);
    layer.level = read_list(in, limits::sound_curve_points, 0, 1);
    layer.formants_hz = read_hz(limits::sound_formants);
    layer.end_formants_hz = read_hz(limits::sound_formants);
    layer.overtones = read_list(in, limits::sound_overtones, lowest_overtone, highest_overtone);
    read_numbers(in, layer, layer_numbers);
    layer.vibrato = {in.number(0, fastest_wobble_hz), in.number(0, deepest_vibrato_semitones)};
    layer.tremolo = {in.number(0, fastest_wobble_hz), in.number(0, 1)};
    layer.repeat.count = static_cast<int>(in.integer(1, limits::sound_repeats));
    read_numbers(in, layer.repeat, repeat_numbers);

    in.require(layer.source <= SoundLayer::Source::noise, "a layer's source is unknown");
    in.require(!layer.hz.empty() && !layer.level.empty(), "a curve is empty");
    in.require(layer.formants_hz.size() == layer.end_formants_hz.size(), "a formant has no end");
    return layer;
}

SoundRecipe read_recipe(PlainReader& in) {
    SoundRecipe recipe;
    recipe.group = static_cast<SoundGroup>(in.byte());
    read_numbers(in, recipe, recipe_numbers);
    recipe.layers.resize(in.count(limits::sound_layers));
    std::ranges::generate(recipe.layers, [&] { return read_layer(in); });
    recipe.ambient.blocks.resize(in.count(limits::ambient_blocks));
    std::ranges::generate(recipe.ambient.blocks, [&] { return in.name(); });
    recipe.ambient.parts_of_day = in.byte();
    recipe.ambient.every_s = in.number(limits::shortest_ambient_seconds, limits::longest_ambient_seconds);

    in.require(recipe.group <= SoundGroup::interface, "a sound's group is unknown");
    in.require(!recipe.layers.empty(), "a sound is empty");
    in.require(recipe.seconds() <= limits::synthesised_seconds && recipe.layer_seconds() <= limits::sound_layer_seconds,
               "a sound is too long");
    return recipe;
}

} // namespace

PartOfDay part_of_day(double time_of_day) {
    const double hour = 24 * time_of_day;
    if (hour < 5 || hour >= 19) {
        return PartOfDay::night;
    }
    return hour < 7 ? PartOfDay::dawn : hour < 17 ? PartOfDay::day : PartOfDay::dusk;
}

float SoundRecipe::seconds() const {
    float end_s = 0;
    for (const SoundLayer& layer : layers) {
        const float last_s = layer.start_s + static_cast<float>(layer.repeat.count - 1) * layer.repeat.every_s;
        end_s = std::max(end_s, last_s + layer.length_s);
    }
    return end_s * stretch;
}

float SoundRecipe::layer_seconds() const {
    float sum_s = 0;
    for (const SoundLayer& layer : layers) {
        sum_s += static_cast<float>(layer.repeat.count) * layer.length_s;
    }
    return sum_s * stretch;
}

Bytes encode_sound_recipe(std::string_view name, const SoundRecipe& recipe) {
    PlainWriter out;
    out.name(name);
    out.byte(static_cast<uint8_t>(recipe.group));
    write_numbers(out, recipe, recipe_numbers);
    out.count(recipe.layers.size());
    for (const SoundLayer& layer : recipe.layers) {
        write_layer(out, layer);
    }
    out.count(recipe.ambient.blocks.size());
    for (const std::string& block : recipe.ambient.blocks) {
        out.name(block);
    }
    out.byte(recipe.ambient.parts_of_day);
    out.number(recipe.ambient.every_s);
    return std::move(out.bytes);
}

Result<SoundRecipes> decode_sound_recipes(ByteView bytes) {
    SoundRecipes recipes;
    for (size_t count = 0; !bytes.empty(); ++count) {
        if (count == limits::sound_recipes) {
            return fail("there are more than {} sounds", limits::sound_recipes);
        }
        PlainReader in(bytes);
        std::string name = in.name();
        SoundRecipe recipe = read_recipe(in);
        bytes = in.rest();
        recipes[std::move(name)] = FARVOX_TRY(in.finish(std::move(recipe)));
    }
    return recipes;
}

Result<SoundRecipes> decode_sound_bank(ByteView frame) {
    Bytes bytes;
    FARVOX_TRY(decompress(frame, limits::asset_bytes, bytes));
    return decode_sound_recipes(bytes);
}

} // namespace farvox
