#include "server/content/blocks.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

BlockState stand_in_for(const std::string& text) {
    constexpr Rgb average_of_texture{146, 34, 138};
    BlockState state{.name = text.substr(0, text.find('[')),
                     .text = text,
                     .boxes = {Box{}},
                     .colour = average_of_texture,
                     .is_default = false,
                     .placeable = false};
    state.textures.fill("missing");
    return state;
}

} // namespace

Result<RegistryPtr> make_registry(const std::vector<BlockState>& defined, std::span<const std::string> stored) {
    if (!stored.empty() && stored[air] != "air") {
        return fail("the world's table of block states is damaged: it does not start with air");
    }

    // A block that has gained a property since is found too, with that property at its default. Exact matches go
    // first, so that no such guess takes a state from under them.
    const BlockRegistry catalogue(defined);
    std::vector<BlockState> states(stored.size());
    std::vector<bool> numbered(defined.size());
    for (const bool exact : {true, false}) {
        for (size_t number = 0; number < stored.size(); ++number) {
            if (!states[number].text.empty()) {
                continue;
            }
            const Result<StateId> match = catalogue.parse(stored[number]);
            if (match && !numbered[*match] && (!exact || defined[*match].text == stored[number])) {
                states[number] = defined[*match];
                numbered[*match] = true;
            } else if (!exact) {
                states[number] = stand_in_for(stored[number]);
            }
        }
    }

    for (size_t index = 0; index < defined.size(); ++index) {
        if (!numbered[index]) {
            states.push_back(defined[index]);
        }
    }
    if (states.size() > limits::block_states) {
        return fail("the world has known {} block states and the block file adds {}, but {} is the most; remove some "
                    "new blocks",
                    stored.size(), states.size() - stored.size(), limits::block_states);
    }
    return std::make_shared<const BlockRegistry>(std::move(states));
}

Result<RegistryPtr> load_registry(std::span<const std::string> stored) {
    const Result<std::vector<BlockState>> defined = load_blocks();
    FARVOX_TRY(defined);
    return make_registry(*defined, stored);
}

} // namespace farvox::server
