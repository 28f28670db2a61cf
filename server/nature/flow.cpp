#include "server/nature/flow.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr int dry = liquid_levels;

// Liquids count as open, so that where a flow can go depends on the ground alone and not on its own progress.
bool is_open(const Traits& cell) {
    return cell.yields || cell.liquid != nullptr;
}

bool is_brink(Surroundings& world, BlockPos pos) {
    return is_open(world[pos]) && is_open(world[pos.beside(Face::down)]);
}

// A source runs out on every side. A flow falls if it can, or else goes over any brink beside it, and spreads only
// where there is none: so it comes down a hill as a stream rather than a sheet.
bool runs_sideways(Surroundings& world, BlockPos from, BlockPos to) {
    if (world[from].is_source()) {
        return true;
    }
    const auto brink_at = [&](Face face) { return is_brink(world, from.beside(face)); };
    return !is_brink(world, from) && (is_brink(world, to) || std::ranges::none_of(side_faces, brink_at));
}

// The level that its neighbours keep a cell at.
int fed_level(Surroundings& world, BlockPos pos, const Liquid& liquid) {
    int level = world[pos.beside(Face::up)].liquid == &liquid ? liquid.step : dry;
    int sources = 0;
    for (const Face face : side_faces) {
        const Traits& side = world[pos.beside(face)];
        if (side.liquid == &liquid) {
            sources += side.is_source() ? 1 : 0;
            if (side.level + liquid.step < level && runs_sideways(world, pos.beside(face), pos)) {
                level = side.level + liquid.step;
            }
        }
    }
    if (liquid.pools && sources >= 2) {
        const Traits& below = world[pos.beside(Face::down)];
        return below.solid || below.state == liquid.states[0] ? 0 : level;
    }
    return level;
}

std::optional<Flow> hardening(Surroundings& world, BlockPos pos, const Traits& cell) {
    const StateId hardened = cell.is_source() ? cell.liquid->source_hardens_to : cell.liquid->flow_hardens_to;
    if (hardened != air) {
        for (const Face face : all_faces) {
            if (const Liquid* other = world[pos.beside(face)].liquid; other != nullptr && other != cell.liquid) {
                return Flow{other, hardened};
            }
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Flow> next_flow(Surroundings& world, BlockPos pos) {
    const Traits& cell = world[pos];
    if (cell.liquid != nullptr) {
        if (const std::optional<Flow> hardened = hardening(world, pos, cell)) {
            return hardened;
        }
        const int level = cell.is_source() ? 0 : fed_level(world, pos, *cell.liquid);
        if (level != cell.level) {
            return Flow{cell.liquid, level < dry ? cell.liquid->states[level] : air};
        }
    } else if (cell.yields) {
        for (const Liquid& liquid : world.laws().liquids) {
            if (const int level = fed_level(world, pos, liquid); level < dry) {
                return Flow{&liquid, liquid.states[level]};
            }
        }
    }
    return std::nullopt;
}

} // namespace farvox::server
