#include "server/rules/placing/safe_places.hpp"

#include "common/sim/collision.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

constexpr int32_t close_blocks = 12;

// Someone who can get to this many cells, such as a floor of 45 by 45, is taken to be free.
constexpr size_t roomy_cells = 4096;

constexpr std::array horizontal_faces{Face::west, Face::east, Face::north, Face::south};

// Every step of at most `close_blocks`, the shortest first, and of those the highest.
const std::vector<BlockPos>& close_steps() {
    static const std::vector<BlockPos> steps = [] {
        const auto rank = [](BlockPos step) {
            return std::pair(step.x * step.x + step.y * step.y + step.z * step.z, -step.y);
        };
        std::vector<BlockPos> all;
        Bounds{glm::dvec3(-close_blocks), glm::dvec3(close_blocks + 1)}.for_each_cell([&](BlockPos step) {
            if (rank(step).first <= close_blocks * close_blocks) {
                all.push_back(step);
            }
        });
        std::ranges::stable_sort(all, {}, rank);
        return all;
    }();
    return steps;
}

bool is_inside_block(const BlockSource& world, const glm::dvec3& point) {
    const BlockPos cell = block_at(point);
    const BlockState& state = world.state_at(cell);
    return state.solid && std::ranges::any_of(state.boxes, [&](const Box& box) {
               const bool is_thick = std::min(box.max[0] - box.min[0], box.max[2] - box.min[2]) >= box_units / 2;
               return is_thick && Bounds::of_box(cell, box).overlaps({point, point});
           });
}

} // namespace

bool is_buried(const BlockSource& world, const Body& body) {
    constexpr double off_the_grid = 1.0 / 1024; // between two blocks, a point on the grid is inside neither
    return is_inside_block(world, body.eye() + off_the_grid) || is_inside_block(world, body.centre() + off_the_grid);
}

std::optional<BlockPos> SafePlaces::nearest(BlockPos wanted, Rooms rooms, int32_t within_blocks) {
    dead_ends_.clear();
    const auto will_do = [&](BlockPos feet) {
        return in_world(feet) && seeker_.may_enter(feet) && is_safe(feet) && has_way_out(feet, rooms);
    };
    for (const BlockPos step : close_steps()) {
        if (const BlockPos feet{wanted.x + step.x, wanted.y + step.y, wanted.z + step.z}; will_do(feet)) {
            return feet;
        }
    }

    std::optional<BlockPos> afloat;
    constexpr int directions = 12;
    for (int32_t radius = 0; radius <= within_blocks; radius += std::max(radius / 2, close_blocks / 2)) {
        for (int direction = 0; direction < (radius == 0 ? 1 : directions); ++direction) {
            const int angle = direction * angle_turn / directions;
            const std::optional<BlockPos> feet = surface_at(wanted.x + static_cast<int32_t>(radius * sine(angle)),
                                                            wanted.z + static_cast<int32_t>(radius * cosine(angle)));
            if (feet && will_do(*feet)) {
                return feet;
            }
            if (feet && !afloat && has_room(*feet) && seeker_.may_enter(*feet)) {
                const BlockState& below = state_at(feet->beside(Face::down));
                afloat = below.shape == Shape::liquid && below.harm == 0 ? feet : std::nullopt;
            }
        }
    }
    return afloat;
}

bool SafePlaces::suits_body(const glm::dvec3& feet) const {
    const Bounds body = Bounds::of_body(feet);
    bool suits = in_world(block_at(feet));
    body.for_each_cell_that_may_collide([&](BlockPos cell) {
        const auto is_in_the_way = [&](const Box& box) { return Bounds::of_box(cell, box).overlaps(body); };
        suits = suits && !(state_at(cell).solid && std::ranges::any_of(state_at(cell).boxes, is_in_the_way));
    });
    if (seeker_.may_fly) {
        return suits;
    }
    Bounds{body.min - 0.5, body.max + 0.5}.for_each_cell(
        [&](BlockPos cell) { suits = suits && state_at(cell).harm == 0; });
    return suits && !state_at(block_at(Body{.position = feet}.eye())).is_wet() && sweep(*this, body, 1, -1) > -1;
}

bool SafePlaces::is_walled_in(const glm::dvec3& feet) {
    // On a slab or a stair the feet are in the cell that holds it.
    const BlockPos cell = block_at(feet);
    return !has_way_out(state_at(cell).solid ? cell.beside(Face::up) : cell, Rooms::allowed);
}

bool SafePlaces::is_safe(BlockPos feet) const {
    const BlockPos head = feet.beside(Face::up);
    if (!state_at(feet.beside(Face::down)).solid || !has_room(feet) || state_at(head).is_wet()) {
        return false;
    }
    const auto harms = [&](BlockPos pos) {
        return state_at(pos).harm > 0 ||
               std::ranges::any_of(all_faces, [&](Face face) { return state_at(pos.beside(face)).harm > 0; });
    };
    const bool falls_past = sweep(*this, Bounds::of_body(feet_in(feet)), 1, -1) == -1;
    return !falls_past && !harms(feet) && !harms(head);
}

// A flood over the cells that a body can get to: sideways and down anywhere, and up from where it can jump or climb.
// That also lets it glide over gaps, which errs towards leaving people where they are.
bool SafePlaces::has_way_out(BlockPos start, Rooms rooms) {
    std::vector<BlockPos> reached;
    std::unordered_set<BlockPos, KeyHash> seen;
    const auto reach = [&](BlockPos pos) {
        if (!dead_ends_.contains(pos) && seen.insert(pos).second) {
            reached.push_back(pos);
        }
    };
    reach(start);
    for (size_t next = 0; next < reached.size(); ++next) {
        const BlockPos pos = reached[next];
        if (reached.size() >= roomy_cells || is_way_out(pos, rooms)) {
            return true;
        }
        for (const Face face : all_faces) {
            if (in_world(pos.beside(face)) && has_room(pos.beside(face)) && (face != Face::up || can_rise_from(pos))) {
                reach(pos.beside(face));
            }
        }
    }
    dead_ends_.merge(seen);
    return false;
}

bool SafePlaces::is_way_out(BlockPos pos, Rooms rooms) const {
    if (pos == seeker_.spawn) {
        return true;
    }
    const bool may_dig_out = seeker_.may_dig(pos) || std::ranges::any_of(horizontal_faces, [&](Face face) {
                                 return seeker_.may_dig(pos.beside(face));
                             });
    return may_dig_out && (rooms == Rooms::allowed || surface_at(pos.x, pos.z).value_or(pos).y <= pos.y);
}

bool SafePlaces::can_rise_from(BlockPos feet) const {
    const BlockState& state = state_at(feet);
    return seeker_.may_fly || state.climbable || state.is_wet() || state_at(feet.beside(Face::down)).solid;
}

// The cell above the highest one that keeps the sky out.
std::optional<BlockPos> SafePlaces::surface_at(int32_t x, int32_t z) const {
    const BlockPos top{x, limits::world_top, z};
    if (!block(top)) {
        return std::nullopt;
    }
    return BlockPos{x, world_.find(column_of(top))->saved.column.record->sky_height[local_of(top).column_index()] + 1,
                    z};
}

std::optional<StateId> SafePlaces::block(BlockPos pos) const {
    if (const std::optional<StateId> state = world_.block(pos)) {
        return state;
    }
    return in_world(pos) && world_.load_now(chunk_of(pos), now_) ? world_.block(pos) : std::nullopt;
}

} // namespace farvox::server
