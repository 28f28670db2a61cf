#include "common/entity/entity_kind.hpp"

#include <algorithm>

namespace farvox {

std::optional<KindId> EntityKinds::find(std::string_view name) const {
    const auto found = std::ranges::find(kinds_, name, &EntityKind::name);
    return found == kinds_.end() ? std::nullopt : std::optional(static_cast<KindId>(found - kinds_.begin()));
}

} // namespace farvox
