// The screen on which a local world's mods are listed and switched.
#pragma once

#include "client/lobby/local_mods.hpp"

namespace farvox::client::ui {

struct ModRequest {
    enum class Kind : uint8_t { none, back, play, refresh, turn_on, turn_off };

    Kind kind = Kind::none;
    std::string mod;
};

ModRequest mod_list(std::string_view world, const ModListing& listing, std::string_view problem);

} // namespace farvox::client::ui
