// Between the library's public records and the game's own types, with the checks that arguments get on the way.
#pragma once

#include "common/sim/block_source.hpp"
#include "common/sim/outcome.hpp"

#include <farvox/errors.hpp>
#include <glm/vec3.hpp>

#include <cmath>

namespace farvox::bot {

inline BlockPos to_block(Cell cell) {
    return {cell.x, cell.y, cell.z};
}

inline Cell to_cell(BlockPos pos) {
    return {pos.x, pos.y, pos.z};
}

inline Point to_point(const glm::dvec3& point) {
    return {point.x, point.y, point.z};
}

inline std::string text_of(Cell cell) {
    return fmt::format("({}, {}, {})", cell.x, cell.y, cell.z);
}

inline void check_finite(std::initializer_list<double> numbers) {
    for (const double number : numbers) {
        if (!std::isfinite(number)) {
            throw std::invalid_argument(fmt::format("expected a finite number, not {}", number));
        }
    }
}

inline void check_range(std::string_view name, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
        throw std::invalid_argument(fmt::format("{} runs from {} to {}, and is not {}", name, least, most, value));
    }
}

inline void check_timeout(Seconds timeout) {
    if (!(timeout.count() >= 0)) {
        throw std::invalid_argument(fmt::format("a time-out is 0 seconds or more, not {}", timeout.count()));
    }
}

inline glm::dvec3 to_vector(Point point) {
    for (const double part : {point.x, point.y, point.z}) {
        check_range("a coordinate", part, -limits::world_radius_blocks, limits::world_radius_blocks);
    }
    return {point.x, point.y, point.z};
}

inline BlockPos to_block_in_world(Cell cell) {
    if (!in_world(to_block(cell))) {
        throw std::invalid_argument(text_of(cell) + " is outside the world");
    }
    return to_block(cell);
}

// Null where nothing is loaded.
inline const BlockState* state_at(const BlockSource& world, Cell cell) {
    const std::optional<StateId> id = in_world(to_block(cell)) ? world.block(to_block(cell)) : std::nullopt;
    return id ? &world.registry()[*id] : nullptr;
}

// `what` completes "cannot".
inline Refused refusal(Outcome outcome, std::string_view what, std::string_view cause = {}) {
    return {name_of(outcome), fmt::format("cannot {}: {}", what, cause.empty() ? describe(outcome) : cause)};
}

} // namespace farvox::bot
