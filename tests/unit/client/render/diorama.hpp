// A hand-built world: a level floor whose top is the plane y = 0, and whatever a test puts on it or digs into it.
#pragma once

#include "server/content/blocks.hpp"
#include "tests/unit/client/render/studio.hpp"

namespace farvox::client {

using namespace server;

class Diorama {
public:
    explicit Diorama(std::string_view floor = "white_plaster") : floor_(state(floor)) {}

    StateId state(std::string_view text) const { return *registry_->parse(text); }

    // Both corners are included. A coarse cell takes the last block that was put into it.
    Diorama& fill(BlockPos low, BlockPos high, std::string_view text) {
        boxes_.push_back({low, high, state(text)});
        return *this;
    }

    StudioWorld world() const {
        const Biome meadow{"meadow", {110, 190, 70}, {80, 160, 60}, {60, 130, 220}};
        return {registry_, {meadow}, [copy = *this](ColumnKey key, const View&) { return copy.column(key); }};
    }

private:
    struct Filled {
        BlockPos low;
        BlockPos high;
        StateId state;
    };

    Column column(ColumnKey key) const;

    RegistryPtr registry_ = *load_registry();
    StateId floor_;
    std::vector<Filled> boxes_;
};

// From 0 to 255.
glm::vec3 mean_colour(const Image& picture, glm::ivec2 centre, int radius = 1);
float brightness(const Image& picture, glm::ivec2 centre, int radius = 1);

// The pixels in which some channel differs by more than `tolerance`.
int differing_pixels(const Image& a, const Image& b, int tolerance = 6);

constexpr ViewSettings small_view{.distance = 64, .detail = 64};

} // namespace farvox::client
