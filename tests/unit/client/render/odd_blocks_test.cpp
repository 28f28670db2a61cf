// A server may describe blocks that no data file could. The studio ends the run on any GL error.
#include "tests/unit/client/render/diorama.hpp"

#include <gtest/gtest.h>

namespace farvox::client {
namespace {

// Every shape with every look, and with no boxes, a point, a sheet and as many as are allowed.
RegistryPtr odd_registry() {
    const std::array<std::vector<Box>, 4> box_lists{
        {{}, {Box{{3, 3, 3}, {3, 3, 3}}}, {Box{.max = {16, 0, 16}}}, std::vector<Box>(limits::model_boxes)}};
    std::vector<BlockState> states{{.name = "air", .shape = Shape::none, .look = Look::invisible}};
    for (const Shape shape : {Shape::none, Shape::cube, Shape::model, Shape::cross, Shape::liquid}) {
        for (const Look look : {Look::invisible, Look::opaque, Look::cutout, Look::translucent}) {
            for (const std::vector<Box>& boxes : box_lists) {
                states.push_back({.text = "[facing=up,,=",
                                  .shape = shape,
                                  .look = look,
                                  .boxes = boxes,
                                  .tint = Tint::water,
                                  .colour = {255, 0, 0},
                                  .is_default = states.size() % 3 == 0,
                                  .sways = true,
                                  .holds_text = true});
            }
        }
    }
    return std::make_shared<const BlockRegistry>(std::move(states));
}

TEST(OddBlocks, AreDrawnAsTerrainAndAsEveryKindOfThing) {
    const RegistryPtr registry = odd_registry();
    const auto column = [&](ColumnKey key, const View&) {
        std::vector<CellEdit> edits;
        for (uint16_t cell = 0; cell < chunk_area; ++cell) {
            edits.push_back({cell, static_cast<StateId>(cell % registry->size())});
        }
        return Column{
            .key = key, .record = std::make_shared<ColumnRecord>(), .chunks = {{0, share(Chunk(air).with(edits))}}};
    };
    Studio studio;
    studio.open({registry, {Biome{}}, column}, {.distance = 16, .detail = 64});
    studio.look({0.5, 3, 3}, 0, -20);
    const Image terrain = studio.shoot();
    EXPECT_GT(studio.renderer().stats().quads_drawn, 0U);

    const BlockPos pos{0, 1, 0};
    std::vector<DrawnEntity> entities;
    std::vector<DigBurst> bursts;
    std::vector<Crack> cracks;
    std::vector<SignText> signs;
    constexpr std::array texts{"\n\n\n\n\n\n", "\xff\xc0", "\xf4\x8f\xbf\xbf", "%s%n"};
    for (size_t number = 0; number < registry->size(); ++number) {
        const auto state = static_cast<StateId>(number);
        entities.emplace_back(studio.entity("player", {state % 9 - 4, 1, -9})).item = {state};
        entities.emplace_back(studio.entity("drop", {0, 1, -4})).item = {state};
        entities.back().item_count = state - 1;
        bursts.push_back({pos, state});
        cracks.push_back({pos, state, 7});
        signs.push_back({pos, state, texts[state % texts.size()]});
    }

    // Each list is cut at its limit, so they are drawn in parts.
    FrameInput& input = studio.input();
    constexpr size_t part = 27;
    for (size_t first = 0; first < registry->size(); first += part) {
        input.entities = std::span(entities).subspan(2 * first, 2 * part);
        input.dig_bursts = std::span(bursts).subspan(first, part);
        input.cracks = std::span(cracks).subspan(first, part);
        input.signs = std::span(signs).subspan(first, part);
        input.hand = studio.hand({static_cast<StateId>(first + 3)});
        input.outline = BlockOutline{pos, static_cast<StateId>(first + 2)};
        EXPECT_GT(differing_pixels(terrain, studio.shoot()), 100);
    }
}

} // namespace
} // namespace farvox::client
