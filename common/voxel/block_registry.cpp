#include "common/voxel/block_registry.hpp"

#include "common/base/bytes.hpp"
#include "common/base/text.hpp"

#include <algorithm>

namespace farvox {
namespace {

struct Property {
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
Property take_property(std::string_view& pairs) {
    const std::string_view pair = pairs.substr(0, pairs.find(','));
    pairs.remove_prefix(std::min(pair.size() + 1, pairs.size()));
    const size_t equals = pair.find('=');
    return {trim(pair.substr(0, equals)), trim(equals == std::string_view::npos ? "" : pair.substr(equals + 1))};
}

std::vector<Property> properties_in(std::string_view pairs) {
    std::vector<Property> properties;
    if (!pairs.empty()) {
        for (std::string_view pair : split(pairs, ',')) {
            properties.push_back(take_property(pair));
        }
    }
    return properties;
}

// Printed or not, by key.
std::vector<Property> all_properties(const BlockState& state) {
    std::vector<Property> properties = properties_in(pairs_in(state.text));
    std::ranges::copy(properties_in(state.implied), std::back_inserter(properties));
    std::ranges::stable_sort(properties, {}, &Property::key);
    return properties;
}

std::string lookup_key(std::string name, std::span<const Property> properties) {
    for (const auto& [key, value] : properties) {
        name.append(",").append(key).append("=").append(value);
    }
    return name;
}

} // namespace

std::string_view name_of(Face face) {
    constexpr std::array<std::string_view, face_count> names{"west", "east", "down", "up", "north", "south"};
    return names[static_cast<size_t>(face)];
}

std::string_view BlockState::property(std::string_view key) const {
    for (std::string_view pairs : {pairs_in(text), std::string_view(implied)}) {
        while (!pairs.empty()) {
            if (const Property property = take_property(pairs); property.key == key) {
                return property.value;
            }
        }
    }
    return {};
}

BlockRegistry::BlockRegistry(std::vector<BlockState> states) : states_(std::move(states)) {
    FARVOX_ASSERT(!states_.empty() && states_.size() <= limits::block_states && states_[air].name == "air");
    for (size_t id = 0; id < states_.size(); ++id) {
        if (states_[id].is_alias) {
            continue;
        }
        std::vector<StateId>& family = by_name_[states_[id].name];
        by_properties_.emplace(lookup_key(states_[id].name, all_properties(states_[id])), static_cast<StateId>(id));
        family.push_back(static_cast<StateId>(id));
        if (states_[id].is_default) {
            std::swap(family.front(), family.back());
        }
    }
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
        const auto nearest = nearest_word(name, names);
        return fail("there is no block named '{}'{}", escape_controls(name),
                    nearest ? fmt::format("; did you mean '{}'?", *nearest) : "");
    }
    if (name.size() < text.size() && !text.ends_with(']')) {
        return fail("'{}' lacks its closing bracket; write name[key=value,key=value]", escape_controls(text));
    }

    StateId id = family->second.front();
    for (const Property& wanted : properties_in(pairs_in(text))) {
        const std::optional<StateId> changed = with_property(id, wanted.key, wanted.value);
        if (!changed) {
            return explain_property(id, wanted.key, wanted.value);
        }
        id = *changed;
    }
    return id;
}

std::optional<StateId> BlockRegistry::with_property(StateId id, std::string_view key, std::string_view value) const {
    std::vector<Property> wanted = all_properties(states_[id]);
    const auto changed = std::ranges::find(wanted, key, &Property::key);
    if (changed == wanted.end()) {
        return std::nullopt;
    }
    changed->value = value;

    const auto found = by_properties_.find(lookup_key(states_[id].name, wanted));
    return found == by_properties_.end() ? std::nullopt : std::optional(found->second);
}

StateId BlockRegistry::canonical(StateId id) const {
    if (!states_[id].is_alias) {
        return id;
    }
    const auto found = by_properties_.find(lookup_key(states_[id].name, all_properties(states_[id])));
    return found == by_properties_.end() ? id : found->second;
}

StateId BlockRegistry::default_of(StateId id) const {
    const auto family = by_name_.find(states_[id].name);
    return family == by_name_.end() ? id : family->second.front();
}

uint64_t BlockRegistry::fingerprint() const {
    uint64_t hash = 0;
    for (const BlockState& state : states_) {
        const uint64_t traits =
            (state.blocks_sky ? 1 : 0) + (state.solid ? 2 : 0) + (state.shape == Shape::liquid ? 4 : 0);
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
    for (const StateId other : by_name_.find(state.name)->second) {
        const std::string_view choice = states_[other].property(key);
        if (with_property(id, key, choice) == other) {
            choices += fmt::format("{}{}", choices.empty() ? "" : ", ", choice);
        }
    }
    return fail("{} of {} cannot be '{}'; it is one of {}", key, state.name, escape_controls(value), choices);
}

} // namespace farvox
