#include "common/sim/outcome.hpp"

#include <array>

namespace farvox {
namespace {

struct Wording {
    std::string_view name;
    std::string_view phrase;
};

constexpr auto wordings = std::to_array<Wording>({
    {"accepted", "done"},
    {"failed", "the request failed"},
    {"out_of_reach", "that block is out of reach"},
    {"too_fast", "too many requests; slow down"},
    {"bad_block", "that block cannot be placed"},
    {"occupied", "there is already a block there"},
    {"body_in_the_way", "someone is standing there"},
    {"nothing_there", "there is no such block there"},
    {"outside_world", "that is outside the world"},
    {"not_loaded", "that part of the world is still loading"},
    {"not_allowed", "you may not do that"},
    {"bad_text", "that text is too long or holds control characters"},
    {"damaged", "that part of the world is damaged on the server's disk, and is closed until it is restored"},
    {"cannot_save", "the server cannot save at the moment"},
    {"protected_area", "that area is protected"},
    {"cancelled", "the digging was stopped"},
    {"missing_items", "you do not have the items for that"},
    {"no_room", "there is no room for that"},
    {"needs_station", "that needs its crafting station within reach"},
    {"not_hurt", "you are at full health"},
    {"out_of_sight", "another block is in the way"},
    {"over_quota", "that is more than is left of your quota for the building tools"},
    {"stale_form", "the form has just changed; look again"},
    {"bad_answer", "the form does not allow that answer"},
});

static_assert(wordings.size() == static_cast<size_t>(Outcome::bad_answer) + 1);

} // namespace

std::string_view name_of(Outcome outcome) {
    return wordings[static_cast<size_t>(outcome)].name;
}

std::string_view describe(Outcome outcome) {
    return wordings[static_cast<size_t>(outcome)].phrase;
}

Outcome outcome_from_number(uint8_t number) {
    return number < wordings.size() ? static_cast<Outcome>(number) : Outcome::failed;
}

} // namespace farvox
