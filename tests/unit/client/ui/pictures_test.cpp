#include "client/ui/kit/block_icon.hpp"
#include "server/content/blocks.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace farvox::client::ui {

using namespace server;

namespace {

class Pictures : public testing::Test {
protected:
    StateId state(std::string_view name) const { return *blocks->parse(name); }

    long covered_pixels(std::string_view name) {
        const Image icon = paint_block_icon(state(name), painter);
        return std::ranges::count_if(icon.pixels, [](Rgba pixel) { return pixel.a > 0; });
    }

    RegistryPtr blocks = *load_registry();
    ModelPainter painter{std::make_shared<const MeshTables>(blocks, std::array{Biome()}),
                         std::make_shared<const TextureSet>()};
};

TEST_F(Pictures, EveryBlockThatCanBePlacedHasAnIcon) {
    for (const BlockState& block : blocks->states().subspan(1)) {
        if (block.is_default && block.placeable) {
            EXPECT_GT(covered_pixels(block.name), icon_pixels * icon_pixels / 50) << block.name;
        }
    }
}

TEST_F(Pictures, AnIconHasItsBlocksShape) {
    EXPECT_LT(covered_pixels("oak_slab"), covered_pixels("oak_stairs"));
    EXPECT_LT(covered_pixels("oak_stairs"), covered_pixels("oak_planks"));
}

} // namespace
} // namespace farvox::client::ui
