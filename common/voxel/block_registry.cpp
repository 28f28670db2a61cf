#include "common/voxel/block_registry.hpp"

#include "common/base/bytes.hpp"
#include "common/base/text.hpp"

#include <algorithm>

namespace farvox {
namespace {

constexpr unsigned digit_bits = 8;
constexpr uint64_t largest_digit = (1U << digit_bits) - 1;
static_assert(limits::block_properties * digit_bits <= 64);

// The property that says whether a block stands in a liquid.
constexpr std::string_view waterlogged = "waterlogged";

struct Pair {
    std::string_view key;
    std::string_view value;
};

// The `key=value` pairs between the brackets of a state's text.
std::string_view pairs_in(std::string_view text) {
    const size_t open = text.find('[');
    return open == std::string_view::npos || text.size() <= open + 2 ? ""
                                                                     : text.substr(open + 1, text.size() - open - 2);
}

// Takes the first of `pairs` off them.
Pair take_pair(std::string_view& pairs) {
    const std::string_view pair = pairs.substr(0, pairs.find(','));
    pairs.remove_prefix(std::min(pair.size() + 1, pairs.size()));
    const size_t equals = pair.find('=');
    return {trim(pair.substr(0, equals)), trim(equals == std::string_view::npos ? "" : pair.substr(equals + 1))};
}

std::vector<Pair> split_pairs(std::string_view pairs) {
    std::vector<Pair> all;
    if (!pairs.empty()) {
        for (std::string_view pair : split(pairs, ',')) {
            all.push_back(take_pair(pair));
        }
    }
    return all;
}

// The size of the list if it has none of that name.
size_t place_of(std::span<const BlockRegistry::Property> properties, std::string_view key) {
    size_t place = 0;
    while (place < properties.size() && properties[place].name != key) {
        ++place;
    }
    return place;
}

size_t place_of(std::span<const std::string> values, std::string_view value) {
    size_t place = 0;
    while (place < values.size() && values[place] != value) {
        ++place;
    }
    return place;
}

size_t digit_at(uint64_t digits, size_t place) {
    return digits >> (place * digit_bits) & largest_digit;
}

uint64_t with_digit(uint64_t digits, size_t place, uint64_t digit) {
    return (digits & ~(largest_digit << (place * digit_bits))) | digit << (place * digit_bits);
}

} // namespace

std::string_view name_of(Face face) {
    constexpr std::array<std::string_view, face_count> names{"west", "east", "down", "up", "north", "south"};
    return names[static_cast<size_t>(face)];
}

std::string_view BlockState::property(std::string_view key) const {
    for (std::string_view pairs : {pairs_in(text), std::string_view(implied)}) {
        while (!pairs.empty()) {
            if (const Pair pair = take_pair(pairs); pair.key == key) {
                return pair.value;
            }
        }
    }
    return {};
}

bool BlockState::has_bulk() const {
    constexpr int least_volume = 3 * box_units * box_units;
    int volume = 0;
    for (const Box& box : boxes) {
        volume += (box.max[0] - box.min[0]) * (box.max[1] - box.min[1]) * (box.max[2] - box.min[2]);
    }
    return shape == Shape::liquid || (solid && (shape == Shape::cube || volume >= least_volume));
}

// Only stand-ins, which a world may have stored under many versions of a block, can have more than the digits hold.
BlockRegistry::Digits BlockRegistry::Block::learn(const BlockState& state) {
    Digits digits = 0;
    for (std::string_view pairs : {pairs_in(state.text), std::string_view(state.implied)}) {
        while (!pairs.empty()) {
            const auto [key, value] = take_pair(pairs);
            const size_t place = place_of(properties, key);
            if (place == limits::block_properties) {
                continue;
            }
            if (place == properties.size()) {
                properties.push_back({std::string(key), {}});
            }
            std::vector<std::string>& values = properties[place].values;
            const size_t known = place_of(values, value);
            if (known == largest_digit) {
                continue;
            }
            if (known == values.size()) {
                values.emplace_back(value);
            }
            digits = with_digit(digits, place, known + 1);
        }
    }
    return digits;
}

std::optional<StateId> BlockRegistry::Block::find(Digits digits) const {
    const auto found = std::lower_bound(states.begin(), states.end(), std::pair(digits, air));
    return found != states.end() && found->first == digits ? std::optional(found->second) : std::nullopt;
}

BlockRegistry::BlockRegistry(std::vector<BlockState> states) : states_(std::move(states)), entries_(states_.size()) {
    FARVOX_ASSERT(!states_.empty() && states_.size() <= limits::block_states && states_[air].name == "air");
    index_states();
    link_liquids();
}

void BlockRegistry::index_states() {
    uint16_t place = 0;
    for (size_t number = 0; number < states_.size(); ++number) {
        const auto id = static_cast<StateId>(number);
        const BlockState& state = states_[id];
        if (id == air || state.name != states_[id - 1].name) {
            place = by_name_.try_emplace(state.name, static_cast<uint16_t>(blocks_.size())).first->second;
        }
        Block& block = place < blocks_.size() ? blocks_[place] : blocks_.emplace_back();
        entries_[id] = {block.learn(state), place};
        if (block.states.empty() || (state.is_default && !state.is_alias)) {
            block.usual = id;
        }
        if (!state.is_alias) {
            block.states.emplace_back(entries_[id].digits, id);
        }
    }

    for (Block& block : blocks_) {
        std::sort(block.states.begin(), block.states.end());
        const auto has = [&](std::string_view key) {
            return place_of(block.properties, key) < block.properties.size();
        };
        block.mends = !states_[block.usual].joins.empty() &&
                      (has("corner") || std::ranges::any_of(all_faces, has, [](Face side) { return name_of(side); }));
    }
}

void BlockRegistry::link_liquids() {
    for (size_t id = 0; id < states_.size(); ++id) {
        if (states_[id].shape == Shape::liquid) {
            entries_[id].liquid = static_cast<StateId>(id);
        } else if (const auto named = states_[id].is_wet() ? by_name_.find(states_[id].liquid) : by_name_.end();
                   named != by_name_.end() && states_[blocks_[named->second].usual].shape == Shape::liquid) {
            entries_[id].liquid = blocks_[named->second].usual;
        }
    }
}

bool BlockRegistry::defines(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found != by_name_.end() && states_[blocks_[found->second].usual].is_default;
}

Result<StateId> BlockRegistry::parse(std::string_view text) const {
    text = trim(text);
    const std::string_view name = trim(text.substr(0, text.find('[')));
    const auto family = by_name_.find(name);
    if (family == by_name_.end()) {
        std::vector<std::string_view> names;
        names.reserve(by_name_.size());
        for (const auto& entry : by_name_) {
            names.emplace_back(entry.first);
        }
        return fail("there is no block named '{}'{}", escape_controls(name), did_you_mean(name, names));
    }
    if (name.size() < text.size() && !text.ends_with(']')) {
        return fail("'{}' lacks its closing bracket; write name[key=value,key=value]", escape_controls(text));
    }

    StateId id = blocks_[family->second].usual;
    for (const Pair& wanted : split_pairs(pairs_in(text))) {
        const std::optional<StateId> changed = with_property(id, wanted.key, wanted.value);
        if (!changed) {
            return explain_property(id, wanted.key, wanted.value);
        }
        id = *changed;
    }
    return id;
}

std::optional<StateId> BlockRegistry::with_property(StateId id, std::string_view key, std::string_view value) const {
    const Block& block = block_of(id);
    const size_t place = place_of(block.properties, key);
    if (place == block.properties.size()) {
        return std::nullopt;
    }
    const std::vector<std::string>& values = block.properties[place].values;
    const size_t known = place_of(values, value);
    return known < values.size() ? block.find(with_digit(entries_[id].digits, place, known + 1)) : std::nullopt;
}

std::string_view BlockRegistry::value_of(StateId id, std::string_view key) const {
    const std::span<const Property> properties = properties_of(id);
    const size_t place = place_of(properties, key);
    const size_t digit = place < properties.size() ? digit_at(entries_[id].digits, place) : 0;
    return digit == 0 ? std::string_view() : properties[place].values[digit - 1];
}

StateId BlockRegistry::canonical(StateId id) const {
    return states_[id].is_alias ? block_of(id).find(entries_[id].digits).value_or(id) : id;
}

StateId BlockRegistry::drained(StateId id) const {
    return with_property(id, waterlogged, "false").value_or(id);
}

std::optional<StateId> BlockRegistry::flooded(StateId id, StateId liquid) const {
    const std::optional<StateId> wet = with_property(id, waterlogged, "true");
    return wet && liquid != air && liquid_in(*wet) == liquid ? wet : std::nullopt;
}

std::optional<StateId> BlockRegistry::merged(StateId id) const {
    std::string_view change = states_[id].merges_to;
    const auto [key, value] = take_pair(change);
    const std::optional<StateId> whole = with_property(id, key, value);
    return whole && !states_[*whole].is_wet() ? drained(*whole) : whole;
}

uint64_t BlockRegistry::fingerprint() const {
    uint64_t hash = 0;
    for (const BlockState& state : states_) {
        const uint64_t traits = (state.blocks_sky ? 1 : 0) + (state.has_bulk() ? 2 : 0) + (state.is_wet() ? 4 : 0) +
                                (state.solid ? 8 : 0) + (state.look == Look::translucent ? 16 : 0) +
                                32 * uint64_t{std::max({state.light.r, state.light.g, state.light.b})};
        hash = hash_bytes(bytes_of(state.text), hash + traits);
    }
    return hash;
}

Error BlockRegistry::explain_property(StateId id, std::string_view key, std::string_view value) const {
    const BlockState& state = states_[id];
    if (state.property(key).empty()) {
        return fail("{} has no property '{}'; its usual state is {}", state.name, escape_controls(key),
                    states_[default_of(id)].text);
    }

    std::string choices;
    const std::span<const Property> properties = properties_of(id);
    if (const size_t place = place_of(properties, key); place < properties.size()) {
        for (const std::string& choice : properties[place].values) {
            choices += fmt::format("{}{}", choices.empty() ? "" : ", ", choice);
        }
    }
    return fail("{} of {} cannot be '{}'; it is one of {}", key, state.name, escape_controls(value), choices);
}

} // namespace farvox
