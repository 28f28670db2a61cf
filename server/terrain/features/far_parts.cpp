#include "server/terrain/features/far_parts.hpp"

#include "server/terrain/far/mixture.hpp"
#include "server/terrain/terrain_data.hpp"

#include <algorithm>
#include <map>

namespace farvox::server {
namespace {

// A crown that begins lower lies on the ground, as a bush does.
constexpr int shortest_trunk = 3;

// The leaves above one spot of the ground, or the wood or stone under them.
struct Stack {
    std::array<int, 2> spot{}; // X and Z
    int bottom = 0;
    int top = 0; // not included
    StateId highest = air;
    StateId lowest = air;

    int height() const { return top - bottom; }
};

using Stacks = std::vector<Stack>;

// The body's and the leaves'. Branches within a crown are hidden, and left out.
std::array<Stacks, 2> stacks_of(const Sculpture& blocks, const FeatureData& feature) {
    std::array<std::map<std::array<int, 2>, Stack>, 2> found;
    blocks.for_each([&](int x, int y, int z, StateId state) {
        const bool is_leaves = state == feature.leaves || state == feature.cap;
        if (is_leaves || !found[1].contains({x, z})) {
            Stack& stack =
                found[is_leaves ? 1 : 0].try_emplace({x, z}, Stack{{x, z}, y, y, state, state}).first->second;
            stack.top = y + 1;
            stack.highest = state;
        }
    });
    std::array<Stacks, 2> stacks;
    for (size_t part = 0; part < found.size(); ++part) {
        for (const auto& [spot, stack] : found[part]) {
            stacks[part].push_back(stack);
        }
    }
    return stacks;
}

// Takes off the outer rows that hold much less than the fullest, so that the box has about the bulk of a round crown.
void trim_rows(Stacks& stacks, size_t axis, int least_percent) {
    std::array<int, 2 * feature_reach + 1> volumes{};
    for (const Stack& stack : stacks) {
        volumes[stack.spot[axis] + feature_reach] += stack.height();
    }
    const int fullest = std::ranges::max(volumes);
    const auto is_full = [&](int volume) { return volume * 100 >= fullest * least_percent; };
    const auto first = std::ranges::find_if(volumes, is_full) - volumes.begin();
    const auto end = volumes.rend() - std::find_if(volumes.rbegin(), volumes.rend(), is_full);
    std::erase_if(stacks, [&](const Stack& stack) {
        return stack.spot[axis] + feature_reach < first || stack.spot[axis] + feature_reach >= end;
    });
}

// From the side, what stands highest and hangs lowest makes the outline, so the ends lie between the means and those.
FarPart part_around(const Stacks& stacks) {
    FarPart part{{INT8_MAX, INT8_MAX, INT8_MAX}, {INT8_MIN, INT8_MIN, INT8_MIN}};
    const auto widen = [&](size_t axis, int low, int high) {
        part.low[axis] = static_cast<int8_t>(std::min<int>(part.low[axis], low));
        part.high[axis] = static_cast<int8_t>(std::max<int>(part.high[axis], high));
    };
    Mixture look;
    int bottoms = 0;
    int tops = 0;
    for (const Stack& stack : stacks) {
        widen(0, stack.spot[0], stack.spot[0] + 1);
        widen(1, stack.bottom, stack.top);
        widen(2, stack.spot[1], stack.spot[1] + 1);
        bottoms += stack.bottom - Sculpture::bottom;
        tops += stack.top - Sculpture::bottom;
        look.add(stack.highest, 2);
        look.add(stack.lowest, std::min(stack.height() - 1, 2) + 1);
    }
    const auto count = static_cast<int>(stacks.size());
    const auto between = [&](int sum, int extreme) {
        return static_cast<int8_t>((3 * sum + (extreme - Sculpture::bottom + 2) * count) / (4 * count) +
                                   Sculpture::bottom);
    };
    part.low[1] = between(bottoms, part.low[1]);
    part.high[1] = std::max(between(tops, part.high[1]), static_cast<int8_t>(part.low[1] + 1));
    part.state = look.first();
    part.mix = look.second();
    return part;
}

void add_part(Stacks stacks, int least_percent, int least_blocks, std::vector<FarPart>& parts) {
    trim_rows(stacks, 0, least_percent);
    trim_rows(stacks, 1, least_percent);
    int blocks = 0;
    for (const Stack& stack : stacks) {
        blocks += stack.height();
    }
    if (blocks >= least_blocks) {
        parts.push_back(part_around(stacks));
    }
}

void mark_bare_top(FarPart& trunk, const FarPart& crown) {
    const auto overlaps = [&](size_t axis) {
        return trunk.low[axis] < crown.high[axis] && crown.low[axis] < trunk.high[axis];
    };
    if (overlaps(0) && overlaps(1) && overlaps(2) && trunk.low[1] <= 0 && crown.low[1] >= shortest_trunk) {
        trunk.bare_top = crown.low[1];
    }
}

std::vector<FarPart> parts_in_lines(const Stacks& stacks, int level, int x, int z, int least_blocks) {
    constexpr int least_percent = 40;

    std::map<std::pair<int, int>, Stacks> lines;
    for (const Stack& stack : stacks) {
        lines[{(stack.spot[0] + x) >> level, (stack.spot[1] + z) >> level}].push_back(stack);
    }
    std::vector<FarPart> parts;
    for (auto& [line, in_line] : lines) {
        add_part(std::move(in_line), least_percent, least_blocks, parts);
    }
    return parts;
}

// A trunk needs few blocks to show. A sliver of a crown would cost as much as its middle.
std::vector<FarPart> parts_on_grid(const std::array<Stacks, 2>& all, int level, int x, int z) {
    std::vector<FarPart> parts = parts_in_lines(all[0], level, x, z, level + 1);
    const std::vector<FarPart> crown = parts_in_lines(all[1], level, x, z, 4 * level - 1);
    for (FarPart& trunk : parts) {
        for (const FarPart& leaves : crown) {
            mark_bare_top(trunk, leaves);
        }
    }
    parts.insert(parts.end(), crown.begin(), crown.end());
    return parts;
}

// The crown, or all of what has none.
std::vector<FarPart> one_part(const std::array<Stacks, 2>& all) {
    constexpr int least_percent = 45;
    constexpr int least_blocks = 4;

    std::vector<FarPart> parts;
    add_part(all[all[1].empty() ? 0 : 1], least_percent, least_blocks, parts);
    return parts;
}

// So it is in the crown's line of cells, wherever the root lies.
FarPart trunk_under(const FarPart& crown, StateId wood) {
    FarPart trunk{.high = {0, crown.low[1], 0}, .state = wood};
    for (const size_t axis : {0U, 2U}) {
        trunk.low[axis] = static_cast<int8_t>((crown.low[axis] + crown.high[axis] - 1) >> 1);
        trunk.high[axis] = static_cast<int8_t>(trunk.low[axis] + 1);
    }
    return trunk;
}

} // namespace

FarParts::FarParts(const Sculpture& blocks, const FeatureData& feature) {
    const std::array<Stacks, 2> stacks = stacks_of(blocks, feature);
    for (int level = 1; level < last_level_with_models; ++level) {
        const int width = 1 << level;
        for (int place = 0; place < width * width; ++place) {
            parts_[level - 1].push_back(parts_on_grid(stacks, level, place % width, place / width));
        }
    }
    const std::vector<FarPart>& last = parts_.back().emplace_back(one_part(stacks));
    if (!stacks[1].empty() && !last.empty() && last.front().low[1] >= shortest_trunk) {
        last_trunk_ = trunk_under(last.front(), feature.body.front());
    }
}

const std::vector<FarPart>& FarParts::at(int level, int x, int z) const {
    const int width = level == last_level_with_models ? 1 : 1 << level;
    return parts_[level - 1][(z & (width - 1)) * width + (x & (width - 1))];
}

} // namespace farvox::server
