// The files of kinds, and what becomes of them on the way to a client.
#include "common/entity/animator.hpp"
#include "tests/unit/server/entities/entity_yard.hpp"
#include <glm/geometric.hpp>

namespace farvox::server {
namespace {

using testing::HasSubstr;

class KindsOfEntity : public EntityYard {
protected:
    Result<Catalogue> as_received(EntityKindsPtr sent) {
        const Generator& generator = *run->folder->generator;
        return decode_catalogue(
            encode_catalogue({generator.registry(), generator.biomes(), run->folder->items, std::move(sent)}));
    }
};

TEST_F(KindsOfEntity, ReachTheClientWithTheirShapesAndModels) {
    const Result<Catalogue> received = as_received(kinds);
    ASSERT_TRUE(received);
    ASSERT_EQ(received->entity_kinds->all().size(), kinds->all().size());
    for (const EntityKind& sent : kinds->all()) {
        const EntityKind& kind = (*received->entity_kinds)[*kinds->find(sent.name)];
        EXPECT_EQ(std::tie(kind.name, kind.shape, kind.model), std::tie(sent.name, sent.shape, sent.model));
    }
}

TEST_F(KindsOfEntity, AClientRefusesAModelThatItCouldNotPose) {
    const std::vector<std::function<void(EntityModel&)>> faults{
        [](EntityModel& model) { model.parts[0].parent = 0; }, [](EntityModel& model) { model.parts[0].pivot.x = NAN; },
        [](EntityModel& model) { model.parts.resize(limits::model_parts + 1); },
        [](EntityModel& model) { model.animations[0].length = 0; },
        [](EntityModel& model) { model.animations[0].channels[0].part = 60; }};
    for (const auto& fault : faults) {
        EntityKind kind = (*kinds)[*kinds->find("player")];
        fault(kind.model);
        EXPECT_FALSE(as_received(std::make_shared<const EntityKinds>(std::vector{kind})));
    }
}

TEST(KindFiles, AMistakeNamesItsFileLineAndCause) {
    const auto mistake = [](const char* name, const std::string& rest) {
        const Result<EntityKind> kind = parse_entity_kind(name, "body = { width = 8, height = 8 }\n" + rest);
        return kind ? "none" : kind.error().message;
    };
    EXPECT_EQ(mistake("hen.toml", ""), "none");
    EXPECT_THAT(mistake("My Hen.toml", ""), HasSubstr("lower-case letters"));
    EXPECT_THAT(mistake("hen.toml", "part = [{ name = 'wing', parent = 'trunk' }]"),
                testing::AllOf(HasSubstr("hen.toml:2"), HasSubstr("no part of this name is listed above")));
    EXPECT_THAT(
        mistake("hen.toml", "part = [{ name = 'a', boxes = [{ from = [0, 0, 0], to = [1, 0, 1], dye = 'hair' }] }]"),
        HasSubstr("must be greater than `from`"));
    EXPECT_THAT(mistake("hen.toml", "parts = []"), HasSubstr("parts"));
    EXPECT_FALSE(parse_entity_kind("hen.toml", "body = { width = 8 }"));
}

TEST(Models, APartFollowsItsParentAndTheAnimationsThatItsBodyCallsFor) {
    const EntityModel model = parse_entity_kind("crane.toml", R"(
        body = { width = 8, height = 8 }
        part = [{ name = "arm", pivot = [0, 16, 0] }, { name = "hook", parent = "arm", pivot = [0, -16, 0] }]
        [[animation]]
        name = "walk"
        length = 4
        channels = [{ part = "arm", smooth = false, rotation = [[0, 0, 0], [180, 0, 0]] }])")
                                  ->model;
    const auto hook_after = [&](double speed, double seconds) {
        std::vector<glm::mat4> places;
        pose_model(model, glm::mat4(1), Animator().advance(model, {.speed = speed}, seconds), {}, places);
        return glm::vec3(places.at(1)[3]);
    };
    EXPECT_EQ(hook_after(0, 1), glm::vec3(0));
    EXPECT_LT(glm::distance(hook_after(10, 1), glm::vec3(0, 1, -1)), 0.01) << "two and a half lengths: a right angle";
}

} // namespace
} // namespace farvox::server
