// How the server answers a request.
#pragma once

#include <cstdint>
#include <string_view>

namespace farvox {

// The numbers go over the wire and the names reach bots: add to the end only.
enum class Outcome : uint8_t {
    accepted,
    failed, // a command failed, or a newer server gave a reason that this version does not know
    out_of_reach,
    too_fast,
    bad_block,
    occupied,
    body_in_the_way,
    nothing_there,
    outside_world,
    not_loaded,
    not_allowed,
    bad_text,
    damaged,
    cannot_save,
    protected_area,
    cancelled,
    missing_items,
    no_room,
    needs_station,
    not_hurt,
    out_of_sight,
    over_quota,
    stale_form,
    bad_answer,
};

// The enumerator's name, such as "out_of_reach".
std::string_view name_of(Outcome outcome);

// A phrase for players.
std::string_view describe(Outcome outcome);

// Outcome::failed for a number that is not listed above.
Outcome outcome_from_number(uint8_t number);

} // namespace farvox
