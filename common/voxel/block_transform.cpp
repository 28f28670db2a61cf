// A turn or a mirroring renames words, and so permutes each property's values, and properties among themselves. A
// property takes part only if every one of its values has a counterpart. That makes the whole a permutation of the
// block's states, of the same order as the renaming: no state is lost, whatever a mod declares.

#include "common/voxel/block_transform.hpp"

#include "common/base/text.hpp"

#include <algorithm>
#include <functional>

namespace farvox {
namespace {

// Each word becomes the next, and the last the first.
using WordCycle = std::initializer_list<std::string_view>;
using Renaming = std::initializer_list<WordCycle>;

std::string_view renamed(std::string_view word, Renaming renaming) {
    for (const WordCycle& cycle : renaming) {
        if (const auto* found = std::ranges::find(cycle, word); found != cycle.end()) {
            return found + 1 == cycle.end() ? *cycle.begin() : found[1];
        }
    }
    return word;
}

// The one of `names` that `name` becomes. Its words may come in another order, as in north_east and south_east.
template <typename Names, typename NameOf>
const std::string* counterpart(std::string_view name, const Names& names, NameOf name_of, Renaming renaming) {
    std::vector<std::string_view> words = split(name, '_');
    for (std::string_view& word : words) {
        word = renamed(word, renaming);
    }
    const std::string* found = nullptr;
    int matches = 0;
    for (const auto& each : names) {
        const std::string& other = std::invoke(name_of, each);
        const std::vector<std::string_view> others = split(other, '_');
        if (others == words) {
            return &other;
        }
        if (std::ranges::is_permutation(others, words)) {
            found = &other;
            ++matches;
        }
    }
    return matches == 1 ? found : nullptr;
}

StateId transformed(const BlockRegistry& blocks, StateId id, Renaming renaming) {
    using Property = BlockRegistry::Property;
    const std::span<const Property> properties = blocks.properties_of(id);
    const auto heir_of = [&](const Property& property) {
        const std::string* name = counterpart(property.name, properties, &Property::name, renaming);
        const auto heir = name != nullptr ? std::ranges::find(properties, *name, &Property::name) : properties.end();
        return heir != properties.end() && std::ranges::is_permutation(heir->values, property.values) ? name : nullptr;
    };
    const bool trade_places = std::ranges::all_of(properties, heir_of);

    StateId result = blocks.canonical(id);
    for (const Property& property : properties) {
        const auto image_of = [&](std::string_view value) {
            return counterpart(value, property.values, std::identity(), renaming);
        };
        std::string_view value = blocks.value_of(id, property.name);
        if (!value.empty() && std::ranges::all_of(property.values, image_of)) {
            value = *image_of(value);
        }
        result =
            blocks.with_property(result, trade_places ? *heir_of(property) : property.name, value).value_or(result);
    }
    return result;
}

} // namespace

StateId turned(const BlockRegistry& blocks, StateId id, int quarters) {
    for (unsigned left = static_cast<unsigned>(quarters) % 4; left > 0; --left) {
        id = transformed(blocks, id, {{"north", "east", "south", "west"}, {"x", "z"}});
    }
    return id;
}

StateId mirrored(const BlockRegistry& blocks, StateId id, int axis) {
    FARVOX_ASSERT(axis >= 0 && axis < 3);
    if (axis == 1) {
        return transformed(blocks, id, {{"bottom", "top"}, {"down", "up"}, {"floor", "ceiling"}});
    }
    return axis == 0 ? transformed(blocks, id, {{"west", "east"}, {"left", "right"}})
                     : transformed(blocks, id, {{"north", "south"}, {"left", "right"}});
}

} // namespace farvox
