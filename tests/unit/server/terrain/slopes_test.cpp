// The wedges that make slopes of the ground's steps.
#include "common/navigation/moves.hpp"
#include "common/navigation/path_follower.hpp"
#include "common/navigation/path_search.hpp"
#include "common/sim/movement/movement.hpp"
#include "tests/unit/server/terrain/explorer.hpp"

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

namespace farvox::server {
namespace {

class Hillsides : public testing::Test, public BlockSource {
protected:
    std::optional<StateId> block(BlockPos pos) const override { return near.state_at(pos); }
    const BlockRegistry& registry() const override { return *generator->registry(); }

    std::vector<BlockPos> grassland(size_t count) {
        Explorer far(generator, 6);
        return far.find(64, count, [&](BlockPos top) { return far.at(top).name == "grass"; });
    }

    // The feet in each cell along a line, as far as the ground is grass that rises or falls by at most a block.
    std::vector<BlockPos> lawn_from(BlockPos start, Face heading) {
        std::vector<BlockPos> line;
        for (BlockPos pos = start; line.size() < 24; pos = pos.beside(heading)) {
            const BlockPos top = near.top(pos.x, pos.z);
            if (near.at(top).name != "grass" || (!line.empty() && std::abs(top.y + 1 - line.back().y) > 1)) {
                break;
            }
            line.push_back(top.beside(Face::up));
        }
        return line;
    }

    GeneratorPtr generator = generator_of(terrain_without_places(), 2);
    mutable Explorer near{generator, 0};
};

// Whether a block is drawn over the whole of that side of its cell.
bool fills_side(const BlockState& state, Face side) {
    const std::string_view high = state.property("high");
    return high == name_of(side) || (high.starts_with("inner") && high.find(name_of(side)) != std::string::npos);
}

TEST_F(Hillsides, ShowHardlyAnyDirt) {
    int steps = 0;
    int bare = 0;
    for (const BlockPos middle : grassland(30)) {
        near.for_each_top(middle, 16, [&](BlockPos top) {
            for (const Face side : {Face::west, Face::east, Face::north, Face::south}) {
                const BlockPos before = top.beside(side);
                if (near.at(top).name == "grass" && near.top(before.x, before.z).y < top.y) {
                    ++steps;
                    bare += fills_side(near.at(before), opposite(side)) ? 0 : 1;
                }
            }
        });
    }
    RecordProperty("bare_of_steps", fmt::format("{} {}", bare, steps));
    EXPECT_GT(steps, 3000);
    EXPECT_LT(bare, steps / 20);
}

TEST_F(Hillsides, AreWalkedUpWithoutAJump) {
    int climbs = 0;
    int halts = 0;
    for (const BlockPos middle : grassland(240)) {
        for (int turn = 0; turn < 4; ++turn) {
            const Gaze gaze{static_cast<uint16_t>(turn << 14U)};
            const glm::dvec3 way = gaze.direction();
            const Face heading = way.x > 0.5    ? Face::east
                                 : way.x < -0.5 ? Face::west
                                 : way.z > 0    ? Face::south
                                                : Face::north;
            const std::vector<BlockPos> line = lawn_from(middle, heading);
            if (line.size() < 8 || line.back().y < line.front().y + 2) {
                continue;
            }
            Body body{.position = feet_in(line.front().beside(Face::up))};
            const auto left = [&] { return glm::dot(feet_in(line.back()) - body.position, way); };
            for (int step = 0; step < 10 * steps_per_second && left() > 0.5; ++step) {
                step_body(body, {.forward = Input::full, .gaze = gaze}, {}, *this);
            }
            ++climbs;
            halts += left() > 0.5 ? 1 : 0;
        }
    }
    RecordProperty("halts_of_climbs", fmt::format("{} {}", halts, climbs));
    EXPECT_GT(climbs, 100);
    EXPECT_LE(halts, climbs / 20);
}

TEST_F(Hillsides, LetEveryRouteThatIsFoundBeFollowed) {
    using navigation::PathFollower;
    const navigation::Agent agent;
    int routes = 0;
    for (const BlockPos middle : grassland(40)) {
        Body body{.position = feet_in(near.top(middle.x, middle.z)) + glm::dvec3(0, 2, 0)};
        for (int step = 0; step < steps_per_second; ++step) {
            step_body(body, {}, agent.abilities, *this);
        }
        const BlockPos goal = near.top(middle.x + 25, middle.z + 14).beside(Face::up);
        size_t budget = 5000;
        const std::optional<navigation::Route> route =
            navigation::PathSearch(agent, navigation::first_waypoint(*this, agent, body), {goal}, {})
                .advance(*this, budget);
        if (!route || route->end != navigation::Route::End::goal) {
            continue;
        }
        ++routes;
        PathFollower follower(agent, route->waypoints);
        for (Input input; follower.status() == PathFollower::Status::under_way;) {
            input = follower.steer(*this, body, input);
            step_body(body, input, agent.abilities, *this);
        }
        EXPECT_EQ(follower.status(), PathFollower::Status::arrived) << middle.x << " " << middle.z;
    }
    EXPECT_GT(routes, 25);
}

} // namespace
} // namespace farvox::server
