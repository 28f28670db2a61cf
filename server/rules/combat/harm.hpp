// What hurts, who did it, and the words for dying of it.
#pragma once

#include "server/entities/entity.hpp"

#include <optional>
#include <string_view>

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
    double knockback = 0;               // in blocks a second
    std::optional<glm::dvec3> origin{}; // of an attack; by default the middle of the attacker

    // Nothing unless it is an attack.
    std::optional<glm::dvec3> source() const {
        return origin || attacker == nullptr ? origin : attacker->body.centre();
    }
};

enum class HarmResult : uint8_t { none, hurt, killed, blocked };

} // namespace farvox::server
