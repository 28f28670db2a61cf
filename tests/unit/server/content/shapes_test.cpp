// The game's shapes under the rules that both sides share: turning, placing, joining and walking.
#include "common/navigation/path_follower.hpp"
#include "common/navigation/path_search.hpp"
#include "common/sim/blocks/joins.hpp"
#include "common/sim/blocks/placement.hpp"
#include "common/voxel/block_transform.hpp"
#include "server/content/blocks.hpp"
#include "server/content/blocks/orientation.hpp"

#include <gmock/gmock.h>

#include <bitset>
#include <random>

namespace farvox::server {
namespace {

using testing::HasSubstr;

const BlockRegistry& shipped() {
    static const RegistryPtr blocks = *load_registry();
    return *blocks;
}

StateId shipped(std::string_view text) {
    const Result<StateId> state = shipped().parse(text);
    EXPECT_TRUE(state) << text;
    return state ? *state : air;
}

// One block for each list of properties and look that the game has, with all its states.
std::vector<StateId> states_of_each_shape() {
    std::set<std::tuple<std::string, std::vector<Box>, const BlockModel*>> seen;
    std::set<StateId> chosen;
    std::vector<StateId> states;
    for (StateId id = 0; id < static_cast<StateId>(shipped().size()); ++id) {
        const BlockState& state = shipped()[id];
        if (state.is_default &&
            seen.emplace(state.text.substr(state.name.size()) + state.implied, state.boxes, &*state.model).second) {
            chosen.insert(id);
        }
        if (chosen.contains(shipped().default_of(id))) {
            states.push_back(id);
        }
    }
    return states;
}

using Volume = std::bitset<size_t{box_units} * box_units * tallest_box>;

Volume volume_of(std::span<const Box> boxes, const Orientation& move = {}) {
    Volume volume;
    for (const Box& each : boxes) {
        const Box box = move(each);
        for (size_t y = box.min[1]; y < box.max[1]; ++y) {
            for (size_t z = box.min[2]; z < box.max[2]; ++z) {
                volume |= Volume((1U << box.max[0]) - (1U << box.min[0])) << ((y * box_units + z) * box_units);
            }
        }
    }
    return volume;
}

TEST(Transforms, FourQuarterTurnsOrTwoMirroringsGiveBackEveryState) {
    const BlockRegistry& blocks = shipped();
    EXPECT_LT(blocks.size(), 15'000U);
    std::array<std::vector<StateId>, 4> images;
    for (StateId id = 0; id < static_cast<StateId>(blocks.size()); ++id) {
        for (int axis = 0; axis < 3; ++axis) {
            images[axis].push_back(mirrored(blocks, id, axis));
        }
        images[3].push_back(turned(blocks, id, 1));
    }
    const auto& [in_x, in_y, in_z, turn] = images;
    for (StateId id = 0; id < static_cast<StateId>(blocks.size()); ++id) {
        ASSERT_EQ(turn[turn[turn[turn[id]]]], id) << blocks[id].text;
        ASSERT_TRUE(in_x[in_x[id]] == id && in_y[in_y[id]] == id && in_z[in_z[id]] == id) << blocks[id].text;
        ASSERT_EQ(in_z[in_x[id]], turn[turn[id]]) << blocks[id].text;
    }
}

TEST(Transforms, TheBoxesSupportsAndSecondCellsGoAlong) {
    const BlockRegistry& blocks = shipped();
    int moved = 0;
    for (const StateId id : states_of_each_shape()) {
        const BlockState& state = blocks[id];
        for (const auto& [image, move] : {std::pair(turned(blocks, id, 1), Orientation::turn(1)),
                                          std::pair(mirrored(blocks, id, 0), Orientation::mirror(0))}) {
            // What has no property for it cannot turn, and furniture need not be the same on its left and right.
            const bool is_lopsided =
                move != Orientation::turn(1) && !blocks.mends(id) && !state.other_part &&
                volume_of(blocks.definition(id).boxes, move) != volume_of(blocks.definition(id).boxes);
            if (is_lopsided || (image == id && state.property("facing").empty() && !blocks.mends(id))) {
                continue;
            }
            ++moved;
            ASSERT_TRUE(volume_of(blocks[image].boxes) == volume_of(state.boxes, move)) << state.text;
            ASSERT_TRUE(volume_of(blocks[image].collision) == volume_of(state.collision, move)) << state.text;
            ASSERT_EQ(blocks[image].supports, move(state.supports)) << state.text;
            ASSERT_TRUE(!state.other_part || blocks[image].other_part->side == move(state.other_part->side))
                << state.text;
        }
    }
    EXPECT_GT(moved, 500);
    EXPECT_EQ(turned(blocks, shipped("oak_log[axis=x]"), -1), shipped("oak_log[axis=z]"));
    EXPECT_EQ(mirrored(blocks, shipped("door[facing=north]"), 0), shipped("door[facing=north,hinge=left]"));
    EXPECT_EQ(mirrored(blocks, shipped("oak_slab"), 1), shipped("oak_slab[half=top]"));
}

TEST(Transforms, AModsOwnWordsTurnAndWhatCannotTurnStays) {
    const RegistryPtr blocks = *make_registry(*parse_blocks("my.toml", R"(block = [
        { name = 'track', properties = [{ name = 'bend', values = ['north_east', 'south_east', 'south_west', 'north_west'] }] },
        { name = 'vane', properties = [{ name = 'to', values = ['north', 'east'] }] }])"));
    EXPECT_EQ((*blocks)[turned(*blocks, *blocks->parse("track"), 1)].text, "track[bend=south_east]");
    EXPECT_EQ((*blocks)[turned(*blocks, *blocks->parse("vane"), 1)].text, "vane[to=north]");
}

TEST(Parts, MakeQuadsThatTurnWithTheBlockAndWearItsTextures) {
    const RegistryPtr blocks = *make_registry(*parse_blocks("my.toml", R"([[block]]
        name = 'desk'
        shape = 'model'
        properties = ['facing']
        front = 'drawer'
        textures = { blotter = 'felt' }
        parts = [{ box = [0, 0, 0, 16, 8, 4], faces = { up = { texture = 'blotter', uv = [0, 0, 8, 8] }, down = false } }])"));
    const BlockState& east = (*blocks)[*blocks->parse("desk[facing=east]")];
    ASSERT_EQ(east.model->size(), 5U);
    std::map<std::string, ModelQuad> by_texture;
    for (const ModelQuad& quad : *east.model) {
        by_texture[east.texture(quad.texture)] = quad;
    }
    EXPECT_EQ(by_texture.at("drawer").corners, quad_of_box({192, 0, 0}, {256, 128, 256}, Face::east).corners);
    EXPECT_EQ(by_texture.at("felt").uvs[1], (ModelUv{128, 128}));
}

TEST(Parts, AMistakeNamesItsCause) {
    for (const auto& [keys, message] : std::vector<std::pair<std::string, std::string>>{
             {"parts = [{ box = [0, 0, 0, 16, 8, 4] }]", "needs the shape \"model\""},
             {"shape = 'model'\nparts = [{ texture = 'a' }]", "a part has a box, a quad or a cross"},
             {"shape = 'model'\nparts = [{ box = [0, 0, 0, 17, 8, 4] }]", "must be a number from 0 to 16"},
             {"shape = 'model'\nparts = [{ box = [0, 0, 0, 1, 1, 1], faces = { top = false } }]", "unknown key 'top'"},
             {"collision = [[0, 0, 0, 16, 25, 16]]", "from 0 to 24"},
             {"merges_to = 'half=both'", "merges_to is property=value"}}) {
        const auto states = parse_blocks("my.toml", "[[block]]\nname = 'a'\n" + keys);
        EXPECT_THAT(states ? "no mistake" : states.error().message, HasSubstr(message));
    }
}

// Stone below y = 0.
class Site : public testing::Test, public BlockSource {
public:
    std::optional<StateId> block(BlockPos pos) const override {
        if (std::max({std::abs(pos.x), std::abs(pos.y), std::abs(pos.z)}) > radius) {
            return std::nullopt;
        }
        const auto found = cells.find(pos);
        return found != cells.end() ? found->second : pos.y < 0 ? stone : air;
    }

    const BlockRegistry& registry() const override { return shipped(); }

protected:
    static constexpr int radius = 9;

    void apply(const std::vector<BlockEdit>& edits) {
        for (const BlockEdit& edit : edits) {
            cells[edit.pos] = edit.state;
        }
    }

    // As a command would, and as a player would.
    void put(BlockPos pos, std::string_view text) { cells[pos] = shipped(text); }
    void place(BlockPos pos, std::string_view text) { apply(with_mends(*this, edits_for(*this, pos, shipped(text)))); }

    std::string at(BlockPos pos) const { return shipped()[*block(pos)].text; }

    // With `held`, on the middle of one face of the block at `pos`, looking north. Gives what is placed.
    std::string click(BlockPos pos, Face face, std::string_view held, int turn = 0) {
        const Box& box = shipped()[*block(pos)].boxes.front();
        const Bounds bounds = Bounds::of_box(pos, box);
        const glm::dvec3 outward = corner_of(BlockPos().beside(face));
        const glm::dvec3 point = (bounds.min + bounds.max + outward * (bounds.max - bounds.min)) / 2.0;
        const Placement plan = plan_placement(*this, {pos, *block(pos), face, point}, shipped(held), {}, turn);
        if (plan.edits.empty()) {
            return "nothing";
        }
        EXPECT_EQ(plan.edits, with_mends(*this, edits_for(*this, plan.pos, plan.state)));
        apply(plan.edits);
        return at(plan.pos);
    }

    void wall_across(int x, int y, std::string_view text) {
        for (int z = -radius; z <= radius; ++z) {
            place({x, y, z}, text);
        }
    }

    std::string surroundings() const {
        std::string text;
        Bounds{body.position - 1.0, body.position + 1.0}.for_each_cell([&](BlockPos pos) {
            text += cells.contains(pos) ? fmt::format("\n{} {} {}: {}", pos.x, pos.y, pos.z, at(pos)) : "";
        });
        return text;
    }

    // False if there is no route. One that is found must be walked, unless a door has swung across it.
    bool walk_to(BlockPos goal, bool may_plan_again = true) {
        using namespace navigation;
        const Agent agent;
        size_t budget = limits::path_search_cells;
        const Route route =
            PathSearch(agent, first_waypoint(*this, agent, body), {goal}, {}).advance(*this, budget).value();
        if (route.end != Route::End::goal) {
            return false;
        }
        PathFollower follower(agent, route.waypoints);
        bool has_used_a_door = false;
        for (Input input;
             follower.status() != PathFollower::Status::arrived && follower.status() != PathFollower::Status::lost;) {
            input = follower.steer(*this, body, input);
            if (const std::optional<BlockPos> door = follower.take_door()) {
                apply(toggle_edits(*this, *door));
                has_used_a_door = true;
            }
            jumps += input.jump && body.on_ground ? 1 : 0;
            step_body(body, input, agent.abilities, *this);
        }
        if (follower.status() == PathFollower::Status::lost && has_used_a_door && may_plan_again) {
            return walk_to(goal, false);
        }
        EXPECT_EQ(follower.status(), PathFollower::Status::arrived)
            << "at " << body.position.x << ", " << body.position.y << ", " << body.position.z << " among"
            << surroundings();
        return true;
    }

    const StateId stone = shipped("stone");
    const BlockPos ground{0, -1, 0};
    std::map<BlockPos, StateId> cells;
    Body body{.position = feet_in({}), .on_ground = true};
    int jumps = 0;
};

TEST_F(Site, FencesJoinFencesGatesAndWallsAndLetGoAgain) {
    put({0, 0, -1}, "stone");
    put({0, 0, 1}, "oak_leaves");
    place({}, "oak_fence");
    place({1, 0, 0}, "birch_fence");
    place({-1, 0, 0}, "oak_gate[facing=north]");
    EXPECT_EQ(at({}), "oak_fence[east=true,north=true,west=true]");
    EXPECT_EQ(at({1, 0, 0}), "birch_fence[west=true]");

    place({-1, 0, 0}, "air");
    place({-1, 0, 0}, "oak_gate[facing=east]");
    place({1, 0, 0}, "air");
    place({1, 0, 0}, "glass_pane");
    EXPECT_EQ(at({}), "oak_fence[north=true]");
}

TEST_F(Site, StairsAndRoofsMakeCornersAndStraightenAgain) {
    for (const std::string name : {"oak_stairs", "slate_roof"}) {
        cells.clear();
        place({}, name + "[facing=north]");
        place({0, 0, -1}, name + "[facing=west]");
        EXPECT_EQ(block(BlockPos{}), shipped(name + "[facing=north,corner=outer_left]"));
        place({0, 0, -1}, "air");
        place({0, 0, 1}, name + "[facing=east]");
        EXPECT_EQ(block(BlockPos{}), shipped(name + "[facing=north,corner=inner_right]"));
        place({1, 0, 0}, name + "[facing=north]");
        EXPECT_EQ(block(BlockPos{}), shipped(name + "[facing=north]"));
    }
}

TEST_F(Site, OldStairsStayStraightWhateverIsBuiltAroundThem) {
    put({}, "oak_stairs[facing=north]");
    put({0, 0, -1}, "oak_stairs[facing=west]");
    for (const BlockPos pos : {BlockPos{0, 0, 1}, BlockPos{1, 0, 0}, BlockPos{-1, 0, 0}}) {
        for (const char* text : {"torch", "air", "oak_stairs[facing=south]", "air"}) {
            place(pos, text);
            ASSERT_EQ(at({}), "oak_stairs[facing=north,half=bottom]") << text;
        }
    }
    EXPECT_TRUE(mend_joins(*this, std::array{BlockPos{}, BlockPos{0, 0, -1}}, Corners::keep).empty());
}

TEST_F(Site, MendingIsFinalAndCommutesWithTurningAndMirroring) {
    std::mt19937 random(7);
    const std::array names{"oak_fence",  "oak_gate",   "cobblestone_wall",
                           "glass_pane", "oak_stairs", "oak_stairs",
                           "slate_roof", "stone",      "air"};
    for (int round = 0; round < 12; ++round) {
        cells.clear();
        std::vector<BlockPos> all;
        Bounds{{-2, 0, -2}, {3, 1, 3}}.for_each_cell([&](BlockPos pos) {
            const StateId state = shipped(names[random() % names.size()]);
            cells[pos] = turned(shipped(), state, static_cast<int>(random() % 4));
            all.push_back(pos);
        });
        apply(mend_joins(*this, all));
        ASSERT_TRUE(mend_joins(*this, all).empty());

        for (const auto& [pos, state] : std::exchange(cells, {})) {
            cells[{-pos.z, 0, -pos.x}] = turned(shipped(), mirrored(shipped(), state, 0), 1);
        }
        ASSERT_TRUE(mend_joins(*this, all).empty());
    }
}

TEST_F(Site, SlabsMergeAndTheKeyStandsThemUp) {
    EXPECT_EQ(click(ground, Face::up, "oak_slab"), "oak_slab[half=bottom]");
    EXPECT_EQ(click({}, Face::up, "oak_slab"), "oak_slab[half=both]");
    EXPECT_EQ(click({}, Face::up, "oak_slab", 2), "oak_slab[half=north]");
    EXPECT_EQ(click({0, 1, 0}, Face::south, "birch_slab"), "birch_slab[half=bottom]");
    EXPECT_EQ(click({0, 1, 0}, Face::south, "oak_slab"), "oak_slab[half=both]");

    put({3, 0, 0}, "oak_slab");
    EXPECT_EQ(check_room(*this, {3, 0, 0}, shipped("oak_slab")), Outcome::occupied);
    EXPECT_EQ(check_room(*this, {3, 0, 0}, shipped("birch_slab[half=top]")), Outcome::occupied);
    EXPECT_EQ(edits_for(*this, {3, 0, 0}, shipped("oak_slab[half=top]")).front().state, shipped("oak_slab[half=both]"));
}

TEST_F(Site, SnowPilesUpToABlockAndThenStartsAnother) {
    click(ground, Face::up, "snow_layer");
    for (int layers = 2; layers <= 8; ++layers) {
        ASSERT_EQ(click({}, Face::up, "snow_layer"), fmt::format("snow_layer[layers={}]", layers));
    }
    EXPECT_EQ(click({}, Face::up, "snow_layer"), "snow_layer[layers=1]");
    EXPECT_EQ(at({}), "snow_layer[layers=8]");
}

TEST_F(Site, WhatHangsSitsOnTheFaceThatWasClicked) {
    put({0, 3, 0}, "stone");
    EXPECT_EQ(click({0, 3, 0}, Face::east, "torch"), "torch[mount=west]");
    EXPECT_EQ(click({0, 3, 0}, Face::up, "torch"), "torch");
    EXPECT_EQ(click({0, 3, 0}, Face::down, "lantern"), "lantern[mount=ceiling]");
    EXPECT_EQ(click({0, 3, 0}, Face::south, "sign", 1), "sign[facing=south,mount=wall]");
    EXPECT_EQ(click({0, 3, 0}, Face::west, "white_carpet"), "nothing");
    EXPECT_EQ(click({0, 3, 0}, Face::north, "vine"), "vine[facing=north]");
    EXPECT_EQ(click({0, 3, -1}, Face::north, "vine"), "vine[facing=north]");
    EXPECT_EQ(at({0, 2, -1}), "vine[facing=north]");
}

TEST_F(Site, ABedTakesTwoCellsAndTurnsWithTheKey) {
    put({0, 0, -1}, "stone");
    EXPECT_EQ(click(ground, Face::up, "red_bed"), "nothing");
    EXPECT_EQ(click(ground, Face::up, "red_bed", 5), "red_bed[facing=east,part=foot]");
    EXPECT_EQ(at({1, 0, 0}), "red_bed[facing=east,part=head]");
}

TEST_F(Site, WaterStaysInACellThatCanHoldIt) {
    put({}, "water");
    EXPECT_EQ(click(ground, Face::up, "oak_slab"), "oak_slab[half=bottom,waterlogged=true]");
    place({}, "air");
    EXPECT_EQ(at({}), "water[level=0]");
    click(ground, Face::up, "oak_slab");
    EXPECT_EQ(click({}, Face::up, "oak_slab"), "oak_slab[half=both]");

    put({}, "water[level=2]");
    EXPECT_EQ(click(ground, Face::up, "oak_fence"), "oak_fence");
    EXPECT_EQ(check_room(*this, {}, shipped("lava")), Outcome::occupied);
    EXPECT_EQ(click({}, Face::up, "water"), "oak_fence[waterlogged=true]");

    put({}, "fern[waterlogged=true]");
    step_body(body, {}, {}, *this);
    EXPECT_TRUE(body.swimming);
}

TEST_F(Site, AFenceCannotBeJumpedAndAGateLetsAWalkerThrough) {
    wall_across(2, 0, "oak_fence");
    for (int step = 0; step < 3 * steps_per_second; ++step) {
        step_body(body, {.forward = Input::full, .gaze = Gaze::from_degrees(90, 0), .jump = true}, {}, *this);
    }
    EXPECT_LT(body.position.x, 2.5);

    body = {.position = feet_in({}), .on_ground = true};
    EXPECT_FALSE(walk_to({4, 0, 0}));
    put({2, 0, 5}, "oak_gate[facing=east]");
    EXPECT_TRUE(walk_to({4, 0, 0}));
    EXPECT_EQ(at({2, 0, 5}), "oak_gate[facing=east,open=true]");
    EXPECT_EQ(jumps, 0);
}

TEST_F(Site, ARoofIsWalkedOverWithNoJump) {
    for (int y = 0; y < 2; ++y) {
        wall_across(2 + y, y, "slate_roof[facing=east]");
        wall_across(5 - y, y, "slate_roof[facing=west]");
    }
    EXPECT_TRUE(walk_to({7, 0, 0}));
    EXPECT_EQ(jumps, 0);
}

TEST_F(Site, ATrapdoorIsAFloorAndAHatchAboveALadder) {
    for (int x = 2; x < 7; ++x) {
        for (int y = -radius; y < 0; ++y) {
            wall_across(x, y, y == -1 ? "oak_trapdoor[half=top]" : "air");
        }
    }
    EXPECT_TRUE(walk_to({8, 0, 0}));
    EXPECT_EQ(jumps, 0);

    for (int y = -4; y < -1; ++y) {
        put({8, y, 4}, "ladder[facing=north]");
    }
    put({8, -1, 4}, "oak_trapdoor[facing=north,half=top]");
    EXPECT_TRUE(walk_to({8, -4, 4}));
    put({8, -1, 4}, "oak_trapdoor[facing=north,half=top]");
    EXPECT_TRUE(walk_to({8, 0, 0}));
}

TEST_F(Site, EveryRouteThroughAYardOfAllShapesCanBeWalked) {
    std::vector<StateId> states = states_of_each_shape();
    std::erase_if(states, [](StateId id) { return shipped()[id].harm > 0 || shipped()[id].is_wet(); });
    int walked = 0;
    for (uint32_t seed = 0; seed < 80; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        cells.clear();
        Bounds{{2, 0, -radius}, {7, 1, radius + 1}}.for_each_cell([&](BlockPos pos) {
            if (random() % 4 != 0) {
                apply(with_mends(*this, edits_for(*this, pos, states[random() % states.size()])));
            }
        });
        body = {.position = feet_in({}), .on_ground = true};
        walked += walk_to({radius, 0, 0}) ? 1 : 0;
    }
    EXPECT_GE(walked, 70);
}

} // namespace
} // namespace farvox::server
