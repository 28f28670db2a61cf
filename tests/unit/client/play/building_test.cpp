// The state behind the building tools: the selection, what a click would order, and its preview.
#include "client/play/building/item_index.hpp"
#include "client/play/building/order_preview.hpp"
#include "client/play/building/tool_state.hpp"
#include "server/content/blocks.hpp"

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

namespace farvox::client {
namespace {

using testing::HasSubstr;

Ray ray_to(glm::dvec3 from, glm::dvec3 to) {
    return {from, glm::normalize(to - from)};
}

class Selecting : public testing::Test {
protected:
    Selecting() {
        selection.mark(box.high);
        selection.mark(box.low);
    }

    void drag(Face side, glm::dvec3 by) {
        const glm::dvec3 handle = handle_of(box, side);
        selection.follow(ray_to(eye, handle));
        ASSERT_EQ(selection.aimed_handle(), side);
        selection.grab_handle(ray_to(eye, handle));
        selection.follow(ray_to(eye, handle + by));
    }

    const Cuboid box{{0, 0, 0}, {4, 2, 4}};
    const glm::dvec3 eye{-3, 6, 16};
    Selection selection;
};

TEST_F(Selecting, AHandleTakesItsSideAlongUnderTheCrosshair) {
    drag(Face::up, {0, 7, 0});
    EXPECT_EQ(selection.box(), (Cuboid{box.low, {4, 9, 4}}));
    selection.follow(ray_to(eye, handle_of(box, Face::up) - glm::dvec3(0, 9, 0)));
    EXPECT_EQ(selection.box(), (Cuboid{box.low, {4, 0, 4}})) << "one layer is always left";

    selection.set(box);
    drag(Face::west, {-5, 0, 0});
    EXPECT_EQ(selection.box(), (Cuboid{{-5, 0, 0}, box.high}));
}

TEST_F(Selecting, ADragTowardsTheVanishingPointDoesNotThrowTheSide) {
    drag(Face::up, {0, 3, 0});
    selection.follow({eye, {0, 1, 0}});
    selection.follow({eye, {0, 0, 1}});
    EXPECT_EQ(selection.box(), (Cuboid{box.low, {4, 5, 4}}));
}

TEST_F(Selecting, TheBoxIsCarriedAndStaysInsideTheWorld) {
    const Ray gaze = ray_to(eye, {4.7, 0.3, 5});
    selection.follow(gaze);
    EXPECT_EQ(selection.aimed_side(), Face::south);
    selection.grab_box(gaze);
    selection.follow({eye + glm::dvec3(10, 20, 0), gaze.direction});
    EXPECT_EQ(selection.box(), (Cuboid{{10, 20, 0}, {14, 22, 4}}));

    selection.set(box);
    selection.shift({0, limits::world_top, 0});
    EXPECT_EQ(selection.box(), box);
    selection.push(Face::up, 2 * limits::world_top);
    EXPECT_EQ(selection.box(), (Cuboid{box.low, {4, limits::world_top, 4}}));
}

TEST_F(Selecting, TheWheelGoesOnWithTheSideThatItBeganWith) {
    for (int notch = 0; notch < 9; ++notch) {
        selection.follow(ray_to(eye, {2, 3, 2}));
        selection.push_aimed_side(1);
    }
    EXPECT_EQ(selection.box(), (Cuboid{box.low, {4, 11, 4}}));
}

TEST_F(Selecting, AStrayFirstCornerCanBeTakenBack) {
    selection.mark({50, 50, 50});
    EXPECT_EQ(selection.box(), std::nullopt);
    selection.stop_marking();
    EXPECT_EQ(selection.box(), box);
}

// Holds its jobs until the test runs them.
class HeldWorkers final : public Executor {
public:
    void run(Priority /*priority*/, std::function<void()> job) override { jobs.push_back(std::move(job)); }
    int worker_count() const override { return 1; }

    std::vector<std::function<void()>> jobs;
};

class Ordering : public testing::Test {
protected:
    StateId state(std::string_view text) const { return *blocks->parse(text); }

    template <typename Order>
    Order order() const {
        return std::get<Order>(tools.order({{state("stone")}}, *blocks)->value());
    }

    BlockPreview show(const ToolOrder& order, const BlueprintPtr& clipboard = nullptr) {
        preview.update(&order, clipboard, columns, {});
        return preview.picture();
    }

    inline static const RegistryPtr blocks = *server::load_registry();
    inline static const MeshTablesPtr tables = std::make_shared<const MeshTables>(blocks, std::array{Biome()});
    ToolState tools;
    HeldWorkers workers;
    ColumnMap columns;
    OrderPreview preview{workers, tables};
};

TEST_F(Ordering, ABoxPastTheLimitIsRefusedWhileItIsBeingMarked) {
    tools.take(BuildTool::select);
    tools.selection.mark({0, 0, 0});
    tools.cursor.block = {3000, 3000, 3000};
    EXPECT_THAT(tools.order({}, *blocks).error().message,
                HasSubstr(Cuboid::between({}, {3000, 3000, 3000}).error().message));
}

TEST_F(Ordering, AMoveStartsInPlaceAndMirrorsAsThePlayerSeesIt) {
    const Cuboid box{{-7, 3, 10}, {-4, 5, 16}};
    tools.selection.set(box);
    tools.take(BuildTool::move);
    EXPECT_EQ(order<order::Move>().corner, box.low);

    for (const glm::dvec3 direction : {glm::dvec3(0, 0, -1), glm::dvec3(1, 0, 0)}) {
        for (uint8_t quarters = 0; quarters < 4; ++quarters) {
            tools.cursor.gaze.direction = direction;
            tools.turn = {quarters, quarters == 1};
            const BoxTransform before(box.size(), tools.turn, {});
            tools.mirror_left_and_right();

            glm::ivec3 expected = vector_of(before.target_of({1, 0, 2}));
            const int across = direction.x == 0 ? 0 : 2;
            expected[across] = vector_of(before.target().high)[across] - expected[across];
            EXPECT_EQ(BoxTransform(box.size(), tools.turn, {}).target_of({1, 0, 2}), pos_of(expected));
        }
    }
}

TEST_F(Ordering, APreviewHasTheOuterFacesOfTheVeryBlocksOfTheMix) {
    const order::Fill fill{{FigureKind::box, {5, 0, 5}, {8, 3, 8}}, {{state("stone")}, {state("brick")}}, {}, 7};
    const BlockPreview shown = show(fill);
    ASSERT_TRUE(shown.mesh);
    EXPECT_EQ(shown.mesh->faces.size(), 6 * 4 * 4);
    EXPECT_EQ(preview.blocks(), 4 * 4 * 4);
    for (const PreviewFace& face : shown.mesh->faces) {
        EXPECT_EQ(face.state, pick_from(fill.mix, shifted(shown.corners[0], face.cell), fill.seed));
    }
}

TEST_F(Ordering, APastesPreviewTurnsItsStairs) {
    const auto copy = std::make_shared<const Blueprint>(
        Blueprint{{2, 1, 1}, {"oak_stairs[facing=north,half=bottom]", "no_such:block"}, {0, 1}});
    const BlockPreview shown = show(order::Paste{{9, 9, 9}, {1, true}}, copy);
    ASSERT_TRUE(shown.mesh);
    EXPECT_EQ(shown.mesh->size, glm::ivec3(1, 1, 2));
    EXPECT_EQ(preview.blocks(), 1);
    EXPECT_EQ(shown.mesh->faces.at(0).cell, glm::ivec3(0, 0, 1));
    EXPECT_EQ(shown.mesh->faces.at(0).state, state("oak_stairs[facing=east,half=bottom]"));
}

TEST_F(Ordering, ALargePreviewIsMadeByAWorkerAndOnlyOnceWhereverItGoes) {
    const auto ball_at = [&](BlockPos centre) {
        return order::Fill{Figure::sphere(centre, 10, false), {{state("stone")}}};
    };
    EXPECT_FALSE(show(ball_at({0, 0, 0})).mesh);
    EXPECT_FALSE(show(ball_at({1, 0, 0})).mesh);
    ASSERT_EQ(workers.jobs.size(), 1);

    workers.jobs[0]();
    const BlockPreview shown = show(ball_at({50, 10, 10}));
    ASSERT_TRUE(shown.mesh);
    EXPECT_EQ(shown.corners[0], (BlockPos{40, 0, 0}));
    EXPECT_EQ(workers.jobs.size(), 1);
}

// Each row of a layer, from north to south, with a letter for each state.
std::vector<std::string> layer_of(const Blueprint& roof, int32_t y, const std::map<std::string, char>& letters) {
    std::vector<std::string> rows(static_cast<size_t>(roof.size.z));
    for (int32_t z = 0; std::string & row : rows) {
        for (int32_t x = 0; x < roof.size.x; ++x) {
            const std::string& text = roof.palette[roof.cells[roof.index_of({x, y, z})]];
            row += text == Blueprint::gap ? '.' : letters.contains(text) ? letters.at(text) : '?';
        }
        ++z;
    }
    return rows;
}

TEST_F(Ordering, ARoofRestsOnTheBoxAndEndsInGablesOrInHips) {
    using Rows = std::vector<std::string>;
    std::map<std::string, char> letters{{"brick", '#'}, {(*blocks)[state("slate_roof_slab")].text, '='}};
    for (const auto& [properties, letter] : {std::pair{"facing=south", 'v'},
                                             {"facing=north", '^'},
                                             {"facing=east", '>'},
                                             {"facing=west", '<'},
                                             {"facing=south,corner=outer_left", '1'},
                                             {"facing=south,corner=outer_right", '2'},
                                             {"facing=north,corner=outer_right", '3'},
                                             {"facing=north,corner=outer_left", '4'}}) {
        letters[(*blocks)[state(fmt::format("slate_roof[{}]", properties))].text] = letter;
    }
    const Cuboid house{{10, 0, 20}, {13, 3, 22}};
    const auto plan = [&](RoofChoice choice) {
        tools.options.roof = choice;
        tools.plan_roof(house, {{state("slate_roof")}}, state("brick"), *blocks);
        return *tools.pasted();
    };
    tools.selection.set(house);
    tools.take(BuildTool::roof);

    const Blueprint gabled = plan(RoofChoice::lengthwise);
    EXPECT_EQ(order<order::Paste>().corner, (BlockPos{9, 3, 19}));
    EXPECT_EQ(layer_of(gabled, 0, letters), (Rows{"vvvvvv", "......", "......", "......", "^^^^^^"}));
    EXPECT_EQ(layer_of(gabled, 1, letters), (Rows{"......", "vvvvvv", ".#..#.", "^^^^^^", "......"}));
    EXPECT_EQ(layer_of(gabled, 2, letters), (Rows{"......", "......", "======", "......", "......"}));
    EXPECT_EQ(layer_of(plan(RoofChoice::crosswise), 1, letters),
              (Rows{".>..<.", ".>##<.", ".>..<.", ".>##<.", ".>..<."}));

    const Blueprint hipped = plan(RoofChoice::hipped);
    EXPECT_EQ(layer_of(hipped, 0, letters), (Rows{"1vvvv2", ">....<", ">....<", ">....<", "3^^^^4"}));
    EXPECT_EQ(layer_of(hipped, 2, letters), (Rows{"......", "......", "..==..", "......", "......"}));

    tools.plan_roof({{0, 0, 0}, {limits::roof_side_blocks, 0, 3}}, {{state("slate_roof")}}, air, *blocks);
    EXPECT_THAT(tools.order({{state("slate_roof")}}, *blocks).error().message, HasSubstr("at most 128"));
}

TEST(PickersIndex, ListsByCategoryAndFamilyAndFindsWordsInAnyOrder) {
    const BlockRegistry blocks(
        {{.name = "air", .text = "air", .shape = Shape::none, .look = Look::invisible, .placeable = false},
         {.name = "dark_oak_slab", .text = "dark_oak_slab", .category = "wood", .family = "dark_oak"},
         {.name = "oak_log", .text = "oak_log", .category = "wood", .family = "oak"},
         {.name = "ruby:ore", .text = "ruby:ore"},
         {.name = "oak_slab", .text = "oak_slab", .category = "wood", .family = "oak"}});
    const ItemBook items(ItemBook::block_items(blocks), {});
    const ItemIndex index(items, blocks);
    const ItemFamily oak{"Oak", {items.find("oak_log"), items.find("oak_slab")}};

    EXPECT_THAT(std::vector(index.categories().begin(), index.categories().end()),
                testing::ElementsAre("Wood", "Ruby"));
    EXPECT_EQ(index.in_category(0), (std::vector{oak, {"", {items.find("dark_oak_slab")}}}));
    EXPECT_EQ(index.relatives_of(items.find("oak_log")), std::vector{oak});
    EXPECT_EQ(index.search(" ORE  ruby"), std::vector{items.find("ruby:ore")});
    EXPECT_EQ(index.search("slab oak"), (std::vector{items.find("oak_slab"), items.find("dark_oak_slab")}));
    EXPECT_EQ(index.search("wood").size(), 3);
    EXPECT_THAT(index.search("marble"), testing::IsEmpty());
}

} // namespace
} // namespace farvox::client
