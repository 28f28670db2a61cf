#include "client/bot/actions/state_pattern.hpp"

#include "common/base/text.hpp"
#include "common/platform/system_text.hpp"

#include <algorithm>
#include <stdexcept>

namespace farvox::bot {
namespace {

// Whether `state` has each property of a list such as "facing=north,half=top".
bool has_properties(const BlockState& state, std::string_view list) {
    return std::ranges::all_of(split(list, ','), [&](std::string_view property) {
        const std::vector<std::string_view> sides = split(property, '=');
        return sides.size() == 2 && state.property(trim(sides[0])) == trim(sides[1]);
    });
}

} // namespace

std::vector<bool> states_matching(const BlockRegistry& blocks, const std::string& pattern) {
    const size_t bracket = pattern.ends_with(']') ? pattern.find('[') : std::string::npos;
    const std::string name = pattern.substr(0, bracket);
    const bool has_list = bracket != std::string::npos;
    const std::string list = has_list ? pattern.substr(bracket + 1, pattern.size() - bracket - 2) : "";

    std::vector<bool> wanted;
    for (const BlockState& state : blocks.states()) {
        wanted.push_back(matches_wildcards(name, state.name) && (!has_list || has_properties(state, list)));
    }
    if (std::ranges::count(wanted, true) == 0) {
        const Result<StateId> parsed = blocks.parse(pattern);
        const bool is_plain_mistake = !parsed && name.find('*') == std::string::npos;
        throw std::invalid_argument(is_plain_mistake ? parsed.error().message : "no block matches '" + pattern + "'");
    }
    return wanted;
}

} // namespace farvox::bot
