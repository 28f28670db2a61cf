// How particles come, move and go, and that they are bounded.

#include "client/play/effects/particles.hpp"
#include "client/play/limits.hpp"

#include <gtest/gtest.h>

namespace farvox::client {
namespace {

class ParticlesInTheAir : public testing::Test {
protected:
    static RegistryPtr make_blocks() {
        BlockState stove{.name = "stove", .text = "stove", .shape = Shape::model, .boxes = {Box{.max = {8, 4, 8}}}};
        stove.effects = Shared(BlockEffects{.particles = "smoke"});
        return std::make_shared<const BlockRegistry>(std::vector<BlockState>{{.name = "air",
                                                                              .text = "air",
                                                                              .shape = Shape::none,
                                                                              .look = Look::invisible,
                                                                              .solid = false,
                                                                              .blocks_sky = false},
                                                                             stove});
    }

    void set_chunk(Chunk chunk) {
        columns[{}] = share(Column{.chunks = {{0, std::make_shared<const Chunk>(std::move(chunk))}}});
    }

    void run_for(double seconds) {
        for (const TimePoint end = now + from_seconds(seconds); now < end; now += std::chrono::milliseconds(20)) {
            particles.update(around, now);
        }
    }

    ParticleEffects effects{
        {"smoke", std::make_shared<const ParticleEffect>(ParticleEffect{.lifetime_s = 10, .rate = 20})},
        {"spark", std::make_shared<const ParticleEffect>(ParticleEffect{.lifetime_s = 2, .count = 5, .gravity = 2})}};
    ColumnMap columns;
    RegistryPtr blocks = make_blocks();
    Particles::Surroundings around{
        effects, columns, *blocks, {16, 16, 16}, [](BlockPos /*pos*/) { return ThingLight(); }};
    Particles particles;
    TimePoint now;
};

TEST_F(ParticlesInTheAir, ABurstFliesFallsShrinksAndEnds) {
    particles.burst({.name = "spark", .position = {0, 9, 0}, .velocity = {3, 0, 0}}, around);
    particles.burst({.name = "unknown"}, around);
    run_for(1.01);
    ASSERT_EQ(particles.drawn().size(), 5U);
    EXPECT_NEAR(particles.drawn()[0].position.x, 3, 0.01);
    EXPECT_NEAR(particles.drawn()[0].position.y, 8, 0.03);
    EXPECT_LT(particles.drawn()[0].size, 0.08);
    run_for(1.1);
    EXPECT_TRUE(particles.drawn().empty());
}

TEST_F(ParticlesInTheAir, ABlockEmitsFromItsTopAtItsRateUntilItIsDug) {
    set_chunk(Chunk().with(std::array{CellEdit{LocalPos{3, 4, 5}.index(), 1}}));
    run_for(5);
    const size_t emitted = particles.drawn().size();
    EXPECT_NEAR(static_cast<double>(emitted), 100, 25);
    EXPECT_EQ(particles.drawn().front().position, glm::dvec3(3.25, 4.25, 5.25));
    set_chunk(Chunk());
    run_for(1);
    EXPECT_EQ(particles.drawn().size(), emitted);
}

TEST_F(ParticlesInTheAir, AChunkFullOfEmittersLeavesRoomForBurstsWhichAreBoundedToo) {
    set_chunk(Chunk(1));
    run_for(2);
    EXPECT_EQ(particles.drawn().size(), limits::block_particles);
    for (int burst = 0; burst < 9; ++burst) {
        particles.burst({.name = "spark", .count = 256}, around);
    }
    run_for(0.01);
    EXPECT_EQ(particles.drawn().size(), limits::particles);
}

} // namespace
} // namespace farvox::client
