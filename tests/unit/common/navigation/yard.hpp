// A small world in which routes are planned, and then walked with the game's own movement.
#pragma once

#include "common/navigation/path_follower.hpp"
#include "common/navigation/path_search.hpp"
#include "common/sim/movement/movement.hpp"
#include "common/sim/sight.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <unordered_map>

namespace farvox::navigation {

enum : StateId {
    stone = 1,
    slab,
    stairs_east,
    stairs_south,
    water,
    lava,
    ladder,
    shut_door,
    open_door,
    log,
    leaves,
    sand
};

constexpr int yard_radius = 20;

// Stone below y = 0 and air above, with nothing loaded beyond `yard_radius`.
class Yard final : public BlockSource {
public:
    std::optional<StateId> block(BlockPos pos) const override {
        if (std::max({std::abs(pos.x), -pos.y, std::abs(pos.z)}) > yard_radius) {
            return std::nullopt;
        }
        const auto found = blocks_.find(pos);
        return found != blocks_.end() ? found->second : static_cast<StateId>(pos.y < 0 ? StateId{stone} : air);
    }

    const BlockRegistry& registry() const override { return registry_; }

    void set(BlockPos pos, StateId state) { blocks_[pos] = state; }

    void fill(BlockPos low, BlockPos high, StateId state) {
        Bounds{corner_of(low), corner_of(high) + 1.0}.for_each_cell([&](BlockPos pos) { set(pos, state); });
    }

    // Across the whole yard.
    void fill_strip(int first_x, int last_x, int bottom, int top, StateId state) {
        fill({first_x, bottom, -yard_radius}, {last_x, top, yard_radius}, state);
    }

private:
    static constexpr Box lower_half{.max = {16, 8, 16}};

    std::unordered_map<BlockPos, StateId, KeyHash> blocks_;
    BlockRegistry registry_{{
        {.name = "air", .text = "air", .shape = Shape::none, .solid = false},
        {.name = "stone", .text = "stone", .boxes = {Box{}}},
        {.name = "slab", .text = "slab", .shape = Shape::model, .boxes = {lower_half}},
        {.name = "east", .text = "east", .shape = Shape::model, .boxes = {lower_half, Box{.min = {8, 8, 0}}}},
        {.name = "south", .text = "south", .shape = Shape::model, .boxes = {lower_half, Box{.min = {0, 8, 8}}}},
        {.name = "water", .text = "water", .shape = Shape::liquid, .boxes = {Box{}}, .solid = false},
        {.name = "lava", .text = "lava", .shape = Shape::liquid, .boxes = {Box{}}, .solid = false, .harm = 8},
        {.name = "ladder", .text = "ladder", .shape = Shape::model, .solid = false, .climbable = true},
        {.name = "shut",
         .text = "shut",
         .shape = Shape::model,
         .boxes = {Box{.max = {3, 16, 16}}},
         .toggled = open_door},
        {.name = "open",
         .text = "open",
         .shape = Shape::model,
         .boxes = {Box{.max = {16, 16, 3}}},
         .toggled = shut_door},
        {.name = "log", .text = "log[axis=y]", .boxes = {Box{}}, .material = Material::wood},
        {.name = "leaves", .text = "leaves", .boxes = {Box{}}, .material = Material::plant},
        {.name = "sand", .text = "sand", .boxes = {Box{}}, .material = Material::sand},
    }};
};

constexpr Agent runner{.longest_drop = safe_fall_blocks, .runs = true, .sprints = true};

class Navigation : public testing::Test {
protected:
    Route plan_for(const Goal& goal, SearchBounds bounds = {}) {
        bounds.toolkit = toolkit;
        size_t budget = limits::path_search_cells;
        return PathSearch(agent, first_waypoint(yard, agent, body), goal, bounds).advance(yard, budget).value();
    }

    Route plan(BlockPos cell, double within = 0) { return plan_for({cell, within}); }

    BlockPos end_of_walk_to(int32_t x, int32_t z) {
        const Route route = plan_for(Goal::on_ground(x, z).fitted_to_ground(yard, agent));
        EXPECT_EQ(route.end, Route::End::goal);
        EXPECT_EQ(follow(route), PathFollower::Status::arrived);
        return block_at(body.position);
    }

    PathFollower::Status follow(
        const Route& route, const std::function<void()>& each_step = [] {}) {
        PathFollower follower(agent, route.waypoints, toolkit);
        Input input{.fly = body.flying};
        bool burnt = false;
        for (steps = 0;
             follower.status() != PathFollower::Status::arrived && follower.status() != PathFollower::Status::lost;
             ++steps) {
            input = follower.steer(yard, body, input);
            if (const std::optional<BlockPos> door = follower.take_door()) {
                yard.fill(*door, door->beside(Face::up), yard.block(*door) == shut_door ? open_door : shut_door);
            }
            if (const std::optional<Chore> chore = follower.take_chore()) {
                EXPECT_TRUE(chore->digs ? can_see(yard, body.eye(), chore->pos)
                                        : !Bounds::of_body(body).overlaps(Bounds::of_box(chore->pos)));
                yard.set(chore->pos, chore->digs ? air : StateId{stone});
                ++(chore->digs ? dug : built);
                follower.resume();
            }
            const Body before = body;
            step_body(body, input, agent.abilities, yard);
            jumps += before.on_ground && input.jump ? 1 : 0;
            if (body.on_ground && !body.swimming) {
                EXPECT_LE(std::round(fall_blocks(before.velocity.y) - safe_fall_blocks), agent.spare_health);
            }
            Bounds::of_body(body).for_each_cell([&](BlockPos pos) { burnt |= yard.block(pos) == lava; });
            each_step();
        }
        EXPECT_FALSE(burnt);
        return follower.status();
    }

    testing::AssertionResult gets_to(BlockPos cell) {
        const Route route = plan(cell);
        if (route.end != Route::End::goal) {
            return testing::AssertionFailure() << "no route was found";
        }
        if (follow(route) != PathFollower::Status::arrived || !Bounds::of_body(body).overlaps(Bounds::of_box(cell)) ||
            (agent.width_cells() == 1 && block_at(body.position) != cell)) {
            return testing::AssertionFailure()
                   << "ended at " << body.position.x << ", " << body.position.y << ", " << body.position.z;
        }
        return testing::AssertionSuccess();
    }

    void stand_at(BlockPos cell) { body = {.position = feet_in(cell), .on_ground = true, .shape = agent.shape}; }

    void become(const Agent& other) {
        agent = other;
        stand_at({});
    }

    Yard yard;
    Agent agent;
    Body body{.position = feet_in({}), .on_ground = true};
    int steps = 0;
    int jumps = 0;
    std::shared_ptr<Toolkit> toolkit;
    int dug = 0;
    int built = 0;
};

} // namespace farvox::navigation
