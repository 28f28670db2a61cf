#include "common/entity/entity_kind.hpp"

#include "common/base/text.hpp"
#include "common/entity/limits.hpp"

#include <algorithm>

namespace farvox {

Result<> check_name_tag(std::string_view text) {
    if (!is_plain_text(text)) {
        return fail("a name tag is one line of UTF-8, with no control characters");
    }
    for (size_t characters = 0; !text.empty(); take_character(text)) {
        if (++characters > limits::name_tag_characters) {
            return fail("a name tag has at most {} characters", limits::name_tag_characters);
        }
    }
    return {};
}

std::optional<KindId> EntityKinds::find(std::string_view name) const {
    const auto found = std::ranges::find(kinds_, name, &EntityKind::name);
    return found == kinds_.end() ? std::nullopt : std::optional(static_cast<KindId>(found - kinds_.begin()));
}

} // namespace farvox
