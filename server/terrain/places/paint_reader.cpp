#include "server/terrain/places/paint_reader.hpp"

#include "common/base/text.hpp"
#include "server/terrain/far/fine_column.hpp"
#include "server/terrain/far/lamp_exits.hpp"
#include "server/terrain/places/limits.hpp"

#include <fmt/format.h>

#include <charconv>
#include <utility>

namespace farvox::server::placing {
namespace {

constexpr auto max_text_weight = static_cast<int>(limits::place_weight);
constexpr int max_door = 32;

void find_far_look(const BlockRegistry& blocks, BlockMix& mix, Paint& paint) {
    constexpr float least_thin = 0.5F;

    float before = 0;
    float commonest = 0;
    std::pair<FarKind, float> best{FarKind::thin, least_thin};
    for (const BlockMix::Choice& choice : mix.choices) {
        const float share = choice.up_to - std::exchange(before, choice.up_to);
        const BlockState& state = blocks[choice.state.value_or(air)];
        if (const std::pair rank{state.has_bulk() ? FarKind::solid : far_kind_of(state), share}; rank > best) {
            best = rank;
            mix.from_afar = choice.state.value_or(air);
        }
        if (share > commonest) {
            commonest = share;
            mix.lamp = is_lamp(state) ? choice.state.value_or(air) : air;
        }
    }
    const BlockState& seen = blocks[mix.from_afar];
    paint.is_thin = paint.is_thin || (mix.from_afar != air && !seen.has_bulk());
    paint.is_lamp = paint.is_lamp || mix.lamp != air;
    paint.stops_light = paint.stops_light || (seen.is_opaque_cube() && best.second >= least_thin);
}

std::string short_text(const DataValue& value) {
    std::string text = value.text();
    if (text.size() > limits::place_text_bytes || !is_plain_text(text)) {
        value.reject(fmt::format("must be one line of at most {} bytes", limits::place_text_bytes));
        return "";
    }
    return text;
}

Face read_face(const DataValue& value) {
    std::vector<std::string_view> names;
    std::ranges::transform(all_faces, std::back_inserter(names), [](Face face) { return name_of(face); });
    return all_faces[value.choice(names)];
}

Face facing_in(std::string_view block) {
    const auto* found = std::ranges::find_if(
        all_faces, [&](Face face) { return block.find(fmt::format("facing={}", name_of(face))) != block.npos; });
    return found == all_faces.end() ? Face::north : *found;
}

SpotValue read_spot_value(const DataValue& value) {
    constexpr float largest = 1e9F;
    if (value.is_text()) {
        return short_text(value);
    }
    if (value.is_flag()) {
        return value.flag();
    }
    return static_cast<double>(value.number(-largest, largest));
}

SpotMark read_spot(const DataValue& table) {
    constexpr int longest_absence_s = 4320;

    Spot spot{.name = table["spot"].name(), .mod = std::string(table.mod_name())};
    if (table["facing"]) {
        spot.facing = read_face(table["facing"]);
    } else if (table["block"]) {
        spot.facing = facing_in(read_weighted_list(table["block"]).front().text);
    }
    spot.loot = table["loot"] ? short_text(table["loot"]) : "";
    spot.creature = table["creature"] ? short_text(table["creature"]) : "";
    if (const DataValue seconds = table["returns_after"]) {
        spot.returns_after = seconds.integer(1, longest_absence_s);
    }
    if (const DataValue data = table["data"]) {
        for (const std::string& key : data.keys()) {
            if (!is_bare_name(key) || spot.data.size() == limits::spot_data_keys) {
                data.reject(fmt::format("has at most {} keys, of lower-case letters, digits and underscores",
                                        limits::spot_data_keys));
            }
            spot.data.emplace(key, read_spot_value(data[key]));
        }
    }
    return {std::move(spot), table["chance"].number_or(1, 0, 1)};
}

// Whether the text says itself how the block meets its neighbours.
bool is_joined_by_hand(std::string_view text) {
    return std::ranges::any_of(std::array{"corner=", "north=", "east=", "south=", "west="},
                               [&](const char* key) { return text.find(key) != text.npos; });
}

} // namespace

WeightedText read_weighted(const DataValue& value) {
    const std::string text = short_text(value);
    const char* end = text.data() + text.size();
    int weight = 1;
    const char* after = std::from_chars(text.data(), end, weight).ptr;
    if (after == text.data() || after == end || *after != ' ') {
        return {text, 1};
    }
    if (weight < 1 || weight > max_text_weight) {
        value.reject(fmt::format("the number in '{}' must be from 1 to {}", text, max_text_weight));
        weight = 1;
    }
    return {std::string(trim({after, end})), static_cast<float>(weight)};
}

std::vector<WeightedText> read_weighted_list(const DataValue& value) {
    std::vector<WeightedText> texts;
    for (const DataValue& item : value.is_list() ? value.items(1, limits::paint_choices) : std::vector{value}) {
        texts.push_back(read_weighted(item));
    }
    return texts;
}

Bounds read_bounds(const DataValue& value, Bounds fallback, int min, int max) {
    if (!value) {
        return fallback;
    }
    const std::vector<DataValue> ends = value.is_list() ? value.items(2, 2) : std::vector{value, value};
    const int least = ends[0].integer(min, max);
    return {least, ends[1].integer(least, max)};
}

std::vector<DataValue> short_list(const DataValue& list) {
    return list ? list.items(0, limits::place_list_items) : std::vector<DataValue>();
}

PaintReader::PaintReader(const TerrainMods& mods, const BlockRegistry& blocks, PlaceBook& book)
    : mods_(mods), blocks_(blocks), book_(book) {
    book.paints.resize(2);
    book.paints[no_paint].mixes.push_back({.choices = {BlockMix::Choice{}}});
    book.paints[air_paint].mixes.push_back({.choices = {BlockMix::Choice{.state = air}}});
    book.pools.emplace_back().pieces.resize(1); // no_pool
}

Palette PaintReader::extend(Palette palette, const DataValue& table) {
    for (const std::string& key : table ? table.keys() : std::vector<std::string>()) {
        if (key.size() != 1 || key[0] <= ' ' || key[0] > '~' || key[0] == '.') {
            table[key].reject("a key of a palette is one ASCII character, other than a space and '.'");
        } else {
            palette[static_cast<uint8_t>(key[0])] = read_entry(table[key]);
        }
    }
    return palette;
}

PaletteEntryPtr PaintReader::entry(const DataValue& value, const Palette& palette) {
    if (!value.is_text() || value.text().size() != 1) {
        return read_entry(value);
    }
    const char key = value.text()[0];
    if (const PaletteEntryPtr& found = palette[static_cast<uint8_t>(key)]) {
        return found;
    }
    if (key != ' ' && key != '.') {
        value.reject(fmt::format("the palette has no '{}'", key));
    }
    return std::make_shared<const PaletteEntry>(PaletteEntry{value, key == ' ' ? no_paint : air_paint});
}

PaintId PaintReader::paint(const DataValue& value, const Palette& palette) {
    const PaletteEntryPtr found = entry(value, palette);
    if (found->is_mark()) {
        value.reject("only a layer or a cell can be a spot or a joint");
    }
    return found->paint;
}

PaletteEntryPtr PaintReader::read_entry(const DataValue& value) {
    if (!value.is_table()) {
        return std::make_shared<const PaletteEntry>(PaletteEntry{value, intern(value)});
    }
    PaletteEntry read{.source = value, .paint = value["block"] ? intern(value["block"]) : air_paint};
    if (value["spot"]) {
        read.spot = read_spot(value);
    }
    if (value["joint"]) {
        read.joint = read_joint(value);
        read.has_facing = static_cast<bool>(value["facing"]);
    }
    return std::make_shared<const PaletteEntry>(std::move(read));
}

Joint PaintReader::read_joint(const DataValue& table) {
    Joint joint{.name = table["joint"].name(),
                .facing = table["facing"] ? read_face(table["facing"]) : Face::north,
                .chance = table["chance"].number_or(1, 0, 1),
                .is_entry = table["enter"].flag_or(true),
                .turns = table["turns"].flag_or(false)};
    if (const DataValue door = table["door"]) {
        const std::vector<DataValue> size = door.items(2, 2);
        joint.door_width = size[0].integer(1, max_door);
        joint.door_height = size[1].integer(1, max_door);
    }
    const auto pool = [&](const DataValue& name) { return name ? mention_pool({name, name.text(), joint}) : no_pool; };
    joint.to = pool(table["to"]);
    joint.cap = pool(table["cap"]);
    return joint;
}

PoolId PaintReader::mention_pool(PoolMention mention) {
    book_.pools.emplace_back().pieces.resize(mention.name.find('{') == std::string::npos ? 1 : book_.styles.size());
    mentions_.push_back(std::move(mention));
    return mentions_.size();
}

PaintId PaintReader::intern(const DataValue& value) {
    std::vector<WeightedText> texts = read_weighted_list(value);
    if (texts.size() == 1 && (texts[0].text == "keep" || texts[0].text == "air")) {
        return texts[0].text == "air" ? air_paint : no_paint;
    }
    std::string key(value.mod_name());
    for (const WeightedText& text : texts) {
        key += fmt::format("\n{} {}", static_cast<int>(text.weight), text.text);
    }
    if (const auto known = ids_.find(key); known != ids_.end()) {
        return known->second;
    }
    if (book_.paints.size() == limits::place_paints) {
        value.reject(fmt::format("there are at most {} different paints, in all mods", limits::place_paints));
        return air_paint;
    }

    const auto id = static_cast<PaintId>(book_.paints.size());
    const bool has_words = key.find('{') != std::string::npos;
    book_.paints.push_back({.mixes = std::vector<BlockMix>(has_words ? book_.styles.size() : 1)});
    typed_.emplace(id, TypedPaint{value, std::move(texts)});
    ids_.emplace(std::move(key), id);
    if (!has_words) {
        resolve(id, 0, "");
    }
    return id;
}

void PaintReader::resolve(PaintId paint, size_t style, std::string_view place) {
    constexpr float least_bulk = 0.3F;

    Paint& resolved = book_.paints[paint];
    BlockMix& mix = resolved.mixes[resolved.mixes.size() == 1 ? 0 : style];
    if (!mix.choices.empty()) {
        return;
    }
    const TypedPaint& typed = typed_.at(paint);
    const std::string context = place.empty() ? "" : fmt::format(" (for the place {})", place);
    float total = 0;
    float bulk = 0;
    for (const WeightedText& text : typed.texts) {
        const Result<std::vector<WeightedText>> filled = book_.styles[style].fill_in(text);
        if (!filled || mix.choices.size() + filled->size() > limits::paint_choices) {
            typed.source.reject(filled ? fmt::format("has more than {} choices{}", limits::paint_choices, context)
                                       : filled.error().message + context);
            return;
        }
        for (const WeightedText& each : *filled) {
            BlockMix::Choice& choice = mix.choices.emplace_back(choice_of(typed.source, each.text, context));
            choice.up_to = total += each.weight;
            if (choice.state && blocks_[*choice.state].has_bulk()) {
                bulk += each.weight;
            }
        }
    }
    for (BlockMix::Choice& choice : mix.choices) {
        choice.up_to /= total;
    }
    find_far_look(blocks_, mix, resolved);
    resolved.has_bulk = resolved.has_bulk || bulk >= least_bulk * total;
}

BlockMix::Choice PaintReader::choice_of(const DataValue& source, std::string text, std::string_view context) const {
    if (text == "keep") {
        return {};
    }
    text = mods_.full_text(source, std::move(text));
    const Result<StateId> state = blocks_.parse(text);
    if (!state) {
        source.reject(fmt::format("{}{}", state.error().message, context));
        return {};
    }
    return {.state = *state, .mends = blocks_.mends(*state) && !is_joined_by_hand(text)};
}

} // namespace farvox::server::placing
