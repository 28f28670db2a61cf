// Whoever finds and follows a path: its body, what that can do, and what it is willing to do.
#pragma once

#include "common/sim/collision.hpp"
#include "common/sim/movement/movement.hpp"

namespace farvox::navigation {

// The defaults are a player's.
struct Agent {
    BodyShape shape = player_shape;
    Abilities abilities{};

    bool opens_doors = true;
    bool swims = true;                          // if not, it enters no water, but still finds its way out of it
    bool leaps = true;                          // over gaps, as far as its speed and its jump allow
    double longest_drop = safe_fall_blocks - 1; // onto the ground
    double longest_plunge = 32;                 // into water
    int longest_dive_cells = 12;                // between two breaths; this takes about half of a player's air

    bool runs = false;     // straight past the waypoints where a rehearsal shows that it can, and vaults if it leaps
    bool sprints = false;  // when it runs
    bool rows = false;     // it has a boat, so open water is as good as land
    bool glides = false;   // from cliffs, with the glider of its abilities
    bool has_rope = false; // to climb a cliff by, or to go down one
    int spare_health = 0;  // that one route may spend on falls, which `longest_drop` must allow too

    // How often it looks, within one leg, at whether that is still open. Looking is most of what following costs.
    int steps_between_looks = 1;

    Bounds bounds_at(const glm::dvec3& feet) const { return Bounds::of_body(feet, shape); }

    // The box that it fills on its way between two places.
    Bounds bounds_between(const glm::dvec3& from, const glm::dvec3& to) const;

    // The narrowest passage, in cells, that leaves it a sixteenth of a block on each side.
    int width_cells() const;

    // The nearest place where it is centred in its cells: the middle of a cell, or a corner if it is an even number of
    // cells wide. The height stays.
    glm::dvec3 centred(const glm::dvec3& feet) const;

    // What step_body lets it do, in blocks and with a margin. The tests walk each of them.
    double jump_height() const;
    double bank_height() const; // above its feet's cell, when it swims at the surface
    int widest_gap() const;
    bool climbs() const;
};

} // namespace farvox::navigation
