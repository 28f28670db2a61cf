#include "protocol/wire/state_runs.hpp"

#include <algorithm>
#include <map>

namespace farvox::wire {
namespace {

// Of the earlier blocks with the same properties, such as fences, walls and panes.
constexpr size_t most_patterns_tried = 8;

std::string_view properties_text(const BlockState& state) {
    return std::string_view(state.text).substr(std::min(state.name.size(), state.text.size()));
}

} // namespace

// Whatever the pattern's state has in common with the pattern's head, the copy takes from its own head.
BlockState repeat_state(std::span<const BlockState> states, size_t head, size_t like, size_t offset) {
    const BlockState& own = states[head];
    const BlockState& pattern = states[like];
    BlockState state = states[like + offset];
    state.text.replace(0, state.name.size(), own.name);
    state.name = own.name;

    const auto follow = [&](auto... fields) {
        ((state.*fields == pattern.*fields ? void(state.*fields = own.*fields) : void()), ...);
    };
    follow(&BlockState::look, &BlockState::tint, &BlockState::colour, &BlockState::light, &BlockState::blocks_sky,
           &BlockState::material, &BlockState::dig_ms, &BlockState::tool, &BlockState::tier);
    if (own.model_textures.size() == pattern.model_textures.size()) {
        follow(&BlockState::model_textures);
    }
    for (std::string& texture : state.textures) {
        if (const auto* same = std::ranges::find(pattern.textures, texture); same != pattern.textures.end()) {
            texture = own.textures[same - pattern.textures.begin()];
        }
    }

    if (state.toggled != air) {
        state.toggled += static_cast<StateId>(head - like);
    }
    if (state.other_part) {
        state.other_part->state += static_cast<StateId>(head - like);
    }
    return state;
}

std::vector<StateRun> find_runs(std::span<const BlockState> states) {
    std::vector<StateRun> runs(states.size());
    std::map<std::pair<size_t, std::string_view>, std::vector<size_t>> patterns; // by length and last properties
    for (size_t head = 0, count = 0; head < states.size(); head += count + 1) {
        for (count = 0; head + count + 1 < states.size() && states[head + count + 1].name == states[head].name;) {
            ++count;
        }
        const auto fits = [&](size_t like) {
            size_t offset = 1;
            while (offset <= count && repeat_state(states, head, like, offset) == states[head + offset]) {
                ++offset;
            }
            return offset > count;
        };
        std::vector<size_t>& alike = patterns[{count, properties_text(states[head + count])}];
        const std::span tried = std::span(alike).last(std::min(alike.size(), most_patterns_tried));
        if (const auto like = std::ranges::find_if(tried, fits); like == tried.end()) {
            alike.push_back(head);
        } else if (count > 0) {
            runs[head] = {static_cast<StateId>(*like), static_cast<uint16_t>(count)};
        }
    }
    return runs;
}

} // namespace farvox::wire
