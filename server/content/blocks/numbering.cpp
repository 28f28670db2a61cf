// A world's numbers are for good, but the block file changes. Each stored text is matched with the defined state that
// it means now. The best match for a state takes its number, and any other becomes an alias of it.

#include "server/content/blocks.hpp"

#include "common/base/text.hpp"

#include <algorithm>
#include <unordered_map>

namespace farvox::server {
namespace {

std::string_view block_name_in(std::string_view text) {
    return text.substr(0, text.find('['));
}

// Each "key=value" between the brackets.
std::vector<std::string_view> printed_pairs(std::string_view text) {
    const size_t open = text.find('[');
    return open == std::string_view::npos ? std::vector<std::string_view>()
                                          : split(text.substr(open + 1, text.size() - open - 2), ',');
}

std::string_view key_of(std::string_view pair) {
    return pair.substr(0, pair.find('='));
}

std::string_view value_of(std::string_view pair) {
    return pair.substr(pair.find('=') + 1);
}

// A property that a block did not have when this world first met it is not printed at its first value.
void imply_gained_properties(std::vector<BlockState>& defined, std::span<const std::string> stored) {
    std::unordered_map<std::string_view, BlockState> first_met;
    for (const std::string& text : stored) {
        if (!first_met.contains(block_name_in(text))) {
            first_met[block_name_in(text)].text = text;
        }
    }
    BlockState usual;
    const BlockState* first = nullptr; // null unless the block has gained some
    for (BlockState& state : defined) {
        if (state.is_default) {
            usual = {.text = state.text, .implied = state.implied};
            const auto met = first_met.find(state.name);
            first = met != first_met.end() && met->second.text != state.text ? &met->second : nullptr;
        }
        if (first == nullptr) {
            continue;
        }
        std::string printed;
        for (const std::string_view pair : printed_pairs(state.text)) {
            const bool is_gained = first->property(key_of(pair)).empty();
            std::string& pairs = is_gained && usual.property(key_of(pair)) == value_of(pair) ? state.implied : printed;
            pairs.append(pairs.empty() ? "" : ",").append(pair);
        }
        state.text = printed.empty() ? state.name : fmt::format("{}[{}]", state.name, printed);
    }
}

enum class Fit : uint8_t { same_text, same_meaning, lost_a_property, none };

struct Match {
    Fit fit = Fit::none;
    StateId state = air; // among the defined
};

std::vector<Match> match_stored(const BlockRegistry& defined, std::span<const std::string> stored) {
    std::unordered_map<std::string_view, StateId> by_name;
    for (size_t id = 0; id < defined.size(); ++id) {
        if (defined.states()[id].is_default) {
            by_name.emplace(defined.states()[id].name, static_cast<StateId>(id));
        }
    }
    std::vector<Match> matches(stored.size());
    for (size_t number = 0; number < stored.size(); ++number) {
        // Most states follow the same one as they did when they were numbered.
        const size_t next = number == 0 ? 0 : matches[number - 1].state + 1;
        if (next < defined.size() && defined.states()[next].text == stored[number]) {
            matches[number] = {Fit::same_text, static_cast<StateId>(next)};
            continue;
        }
        const auto block = by_name.find(block_name_in(stored[number]));
        if (block == by_name.end()) {
            continue;
        }
        Match match{Fit::same_meaning, block->second};
        for (const std::string_view pair : printed_pairs(stored[number])) {
            const std::optional<StateId> changed = defined.with_property(match.state, key_of(pair), value_of(pair));
            match = changed ? Match{match.fit, *changed} : Match{Fit::lost_a_property, match.state};
        }
        matches[number] = {defined[match.state].text == stored[number] ? Fit::same_text : match.fit, match.state};
    }
    return matches;
}

BlockState alias_of(BlockState state) {
    state.is_alias = true;
    state.is_default = false;
    state.placeable = false;
    state.placed_properties.clear();
    return state;
}

void renumber_links(std::vector<BlockState>& states, std::span<const std::optional<size_t>> numbers) {
    for (BlockState& state : states) {
        state.toggled = static_cast<StateId>(numbers[state.toggled].value_or(air));
        if (state.other_part) {
            state.other_part->state = static_cast<StateId>(numbers[state.other_part->state].value_or(air));
        }
    }
}

BlockState stand_in_for(const std::string& text) {
    constexpr Rgb average_of_texture{146, 34, 138};
    BlockState state{.name = std::string(block_name_in(text)),
                     .text = text,
                     .boxes = {Box{}},
                     .colour = average_of_texture,
                     .is_default = false,
                     .placeable = false};
    state.textures.fill("missing");
    return state;
}

} // namespace

Result<std::shared_ptr<BlockRegistry>> make_registry(std::vector<BlockState> defined,
                                                     std::span<const std::string> stored) {
    if (!stored.empty() && stored[air] != "air") {
        return fail("the world's table of block states is damaged: it does not start with air");
    }

    if (stored.size() <= defined.size() &&
        std::ranges::equal(stored, std::span(defined).first(stored.size()), {}, {}, &BlockState::text)) {
        return std::make_shared<BlockRegistry>(std::move(defined));
    }

    imply_gained_properties(defined, stored);
    BlockRegistry index(std::move(defined));
    const std::vector<Match> matches = match_stored(index, stored);
    std::vector<BlockState> catalogue = std::move(index).take_states();

    std::vector<BlockState> states;
    states.reserve(std::max(stored.size(), catalogue.size()));
    states.resize(stored.size());
    std::vector<std::optional<size_t>> numbers(catalogue.size()); // of the defined states
    for (const Fit fit : {Fit::same_text, Fit::same_meaning, Fit::lost_a_property, Fit::none}) {
        for (size_t number = 0; number < stored.size(); ++number) {
            const Match match = matches[number];
            if (match.fit != fit) {
                continue;
            }
            if (fit == Fit::none) {
                states[number] = stand_in_for(stored[number]);
            } else if (const std::optional<size_t> taken = numbers[match.state]) {
                states[number] = alias_of(states[*taken]);
            } else {
                states[number] = std::move(catalogue[match.state]);
                numbers[match.state] = number;
            }
        }
    }

    for (size_t place = 0; place < catalogue.size(); ++place) {
        if (!numbers[place]) {
            numbers[place] = states.size();
            states.push_back(std::move(catalogue[place]));
        }
    }
    if (states.size() > limits::block_states) {
        return fail("the world has known {} block states and its mods add {}, but {} is the most; remove some "
                    "new blocks",
                    stored.size(), states.size() - stored.size(), limits::block_states);
    }
    renumber_links(states, numbers);
    return std::make_shared<BlockRegistry>(std::move(states));
}

} // namespace farvox::server
