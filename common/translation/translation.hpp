// What one of another game's blocks becomes here, and how near that comes. The server has the tables that decide it.
#pragma once

#include "common/voxel/block_state.hpp"

#include <string>

namespace farvox {

// The numbers go over the wire: add to the end only.
enum class Match : uint8_t {
    empty,    // air, which no count includes
    exact,    // we have that very block
    stand_in, // the mapping names another for it
    guessed,  // the mapping lacks it, so its name decided
    left_out, // air or water, on purpose
};

struct Grade {
    Match match = Match::exact;
    bool same_shape = true;
    bool like_material = true;

    auto operator<=>(const Grade&) const = default;
};

// An editor's mark, such as a jigsaw block, is no part of the build. The report lists it, and no total includes it.
constexpr Grade marker_grade{Match::empty, false, false};

struct Translation {
    StateId state = air;
    Grade grade;
    std::string source; // for the report: the other game's present name for it, without properties
};

} // namespace farvox
