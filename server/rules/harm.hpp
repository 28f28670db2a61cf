// What hurts, who did it, and the words for dying of it.
#pragma once

#include "server/entities/entity.hpp"

#include <fmt/core.h>
#include <string>

namespace farvox::server {

// Any rule may have causes of its own. Clients get the name and the words, and know no cause themselves.
struct HarmCause {
    std::string_view name;
    std::string_view death = "died"; // reads well after a name and after "You"
};

constexpr HarmCause harm_by_falling{"fall", "fell too far"};
constexpr HarmCause harm_by_drowning{"drowning", "drowned"};
constexpr HarmCause harm_by_burning{"burning", "burned"};

struct Harm {
    HarmCause cause;
    int amount = 0;
    const Entity* attacker = nullptr;
};

// "ada fell too far", or "You drowned at the hands of bob".
inline std::string describe_death(std::string_view victim, const HarmCause& cause, std::string_view attacker) {
    return fmt::format("{} {}{}{}", victim, cause.death, attacker.empty() ? "" : " at the hands of ", attacker);
}

} // namespace farvox::server
