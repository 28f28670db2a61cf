#include "server/entities/entity_ray.hpp"
#include "tests/unit/server/entities/entity_yard.hpp"

namespace farvox::server {
namespace {

class EntityRays : public EntityYard {
protected:
    Entity& spawn(std::string_view kind, BlockPos feet) {
        return entities().spawn({.kind = *kinds->find(kind), .body = {feet_in(feet)}, .items = stack("brick")});
    }

    const Entity* struck(const Entity& attacker, Duration ago) {
        const std::optional<EntityHit> hit = raycast_entities(
            entities(), run->world, {attacker.body.eye(), {1, 0, 0}, 4, &attacker, tick_duration * ticks - ago});
        return hit ? hit->entity : nullptr;
    }
};

TEST_F(EntityRays, HitTheNearestBodyPassThroughDropsAndStopAtBlocks) {
    spawn("drop", yard_at(4, 0, 5));
    const Entity& crate = spawn("crate", yard_at(8, 0, 5));
    const Entity& player = spawn("player", yard_at(12, 0, 5));
    EntityRay ray{
        .origin = feet_in(yard_at(2, 0, 5)) + glm::dvec3(0, 0.1, 0), .direction = {1, 0, 0}, .max_distance = 20};
    const auto cast = [&] { return raycast_entities(entities(), run->world, ray).value_or(EntityHit()); };
    EXPECT_EQ(cast().entity, &crate);
    EXPECT_EQ(cast().distance, 5.5);

    ray.ignored = &crate;
    EXPECT_EQ(cast().entity, &player);
    ray.max_distance = 9;
    EXPECT_EQ(cast().entity, nullptr);
    ray.max_distance = 20;
    set(yard_at(10, 0, 5), "glass");
    EXPECT_EQ(cast().entity, nullptr);
}

TEST_F(EntityRays, ABlowLandsWhereTheTargetWasSeenUpToAQuarterOfASecondBack) {
    const Entity& attacker = spawn("player", yard_at(2, 0, 5));
    Entity& runner = spawn("player", yard_at(5, 0, 5));
    run_for(1s);
    const auto run_a_tick = [&] {
        runner.body.position.z += 0.5;
        entities().moved(runner);
        tick();
    };
    for (int n = 0; n < 5; ++n) {
        run_a_tick();
    }
    EXPECT_EQ(struck(attacker, 0ms), nullptr);
    EXPECT_EQ(struck(attacker, -1h), nullptr);
    EXPECT_EQ(struck(attacker, 210ms), nullptr) << "0.4 blocks on, and 5/16 wide to each side";
    EXPECT_EQ(struck(attacker, 225ms), &runner);
    EXPECT_EQ(struck(attacker, 250ms), &runner);

    run_a_tick();
    EXPECT_EQ(struck(attacker, 300ms), nullptr);
}

} // namespace
} // namespace farvox::server
