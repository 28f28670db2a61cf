// Borders, as plain types. protocol/schema/borders.fbs says what each part means.
#pragma once

#include "common/voxel/cuboid.hpp"
#include "protocol/wire/form_messages.hpp"

#include <array>

namespace farvox {

enum class BorderKind : uint8_t { own, shared, foreign, closed, world };

// In the order of the bits of Border::sides.
constexpr std::array<std::array<int32_t, 2>, 4> border_sides{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
constexpr uint8_t all_border_sides = 0b1111;

struct Border {
    uint32_t key = 0;
    BorderKind kind = BorderKind::foreign;
    std::string name;
    Cuboid box;
    uint8_t sides = all_border_sides;

    bool is_barrier() const { return kind >= BorderKind::closed; }
    bool has_side(size_t side) const { return (sides >> side & 1) != 0; }

    bool operator==(const Border&) const = default;
};

Result<> check_shown(const Border& border);

namespace message {

using Borders = BoardChanges<Border>;

} // namespace message
} // namespace farvox
