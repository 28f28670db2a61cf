// The keys of a model of boxes, and how its animations play.
#include "common/entity/animator.hpp"
#include "common/entity/box_surface.hpp"
#include "common/entity/look_options.hpp"
#include "server/content/entity_files.hpp"
#include "server/entities/stored_look.hpp"

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

namespace farvox::server {
namespace {

Result<EntityKind> kind_with(const std::string& keys) {
    return parse_entity_kind("beast.toml", "body = { width = 8, height = 8 }\nunits_per_block = 1\n" + keys);
}

glm::vec3 place_of(const EntityModel& model, std::string_view part, const PlayingAnimations& playing = {},
                   const Posture& posture = {}) {
    std::vector<glm::mat4> places;
    pose_model(model, glm::mat4(1), playing, posture, places);
    const glm::vec3 place = places.at(std::ranges::find(model.parts, part, &ModelPart::name) - model.parts.begin())[3];
    return glm::round(place * 100.0F) / 100.0F;
}

TEST(BoxModels, ATwinHasItsOwnChildrenAndMovesAsAMirrorImageOrHalfALoopLater) {
    const EntityModel model = kind_with(R"(
        actions = ["spread", "stride", "wave"]
        part = [{ name = "right_leg", pivot = [1, 1, 0], mirror = true }, { name = "foot", parent = "right_leg", pivot = [0, -1, 0] }]
        animation = [{ name = "spread", channels = [{ part = "right_leg", rotation = [[0, 0, 90]] }] },
                     { name = "stride", channels = [{ part = "right_leg", sway = [90, 0, 0], mirror = "alternate" }] },
                     { name = "wave", channels = [{ part = "right_leg", offset = [[0, 1, 0]], mirror = "none" }] }])")
                                  ->model;
    const auto feet = [&](uint8_t animation) {
        const PlayingAnimations playing{{{animation, 0, 1}}};
        return std::pair(place_of(model, "foot", playing), place_of(model, "left_foot", playing));
    };
    EXPECT_EQ(feet(0), std::pair(glm::vec3(2, 1, 0), glm::vec3(-2, 1, 0)));
    EXPECT_EQ(feet(1), std::pair(glm::vec3(1, 1, -1), glm::vec3(-1, 1, 1)));
    EXPECT_EQ(feet(2), std::pair(glm::vec3(1, 1, 0), glm::vec3(-1, 0, 0)));
}

TEST(BoxModels, AHeadTurnsAndIsLargerInTheYoungAndKeyframesKeepTheirTimes) {
    const EntityModel model = kind_with(R"(
        part = [{ name = "head", follows_yaw = 1, follows_pitch = 1, young = 2 }, { name = "nose", parent = "head", pivot = [0, 0, -1] }]
        animation = [{ name = "idle", channels = [{ part = "head", smooth = false, scale = [1, 3, 1], times = [0, 0.8, 1] }] }])")
                                  ->model;
    EXPECT_EQ(place_of(model, "nose", {}, {.head_degrees = {90, 0}}), glm::vec3(1, 0, 0));
    EXPECT_EQ(place_of(model, "nose", {}, {.head_degrees = {90, 30}}), glm::vec3(0.87F, 0.5F, 0));
    EXPECT_EQ(place_of(model, "nose", {}, {.size = 0.5F}).z, -2);
    EXPECT_EQ(place_of(model, "nose", {{{0, 0.4F, 1}}}).z, -2);
    EXPECT_EQ(place_of(model, "nose", {{{0, 0.8F, 1}}}).z, -3);
}

TEST(BoxModels, CoatsColourItsBoxesAndOptionsShowItsParts) {
    const EntityModel model = kind_with(R"(
        show = ["fleece"]
        coats = [{ name = "cream", wool = "#c8c8c8", face = "#102030" }, { name = "soot", wool = "#202020" }]
        part = [{ name = "fleece", optional = true, boxes = [{ from = [0, 0, 0], to = [1, 1, 1], colour = "wool", shade = 0.5 }] },
                { name = "tuft", parent = "fleece" },
                { name = "skin", hidden_by = ["fleece"], boxes = [{ from = [0, 0, 0], to = [1, 1, 1], colour = "face" }] }])")
                                  ->model;
    EXPECT_EQ(colour_of(model.parts[0].boxes[0], model, 0, {}), (Rgb{100, 100, 100}));
    EXPECT_EQ(colour_of(model.parts[0].boxes[0], model, 1, {}), (Rgb{16, 16, 16}));
    EXPECT_EQ(colour_of(model.parts[2].boxes[0], model, 1, {}), (Rgb{16, 32, 48}));
    const auto shown = [&](const EntityLook& look) {
        std::string names;
        for (const ModelPart& part : model.parts) {
            names += part.shows_with(options_of(look, model)) ? part.name + " " : "";
        }
        return names;
    };
    EXPECT_EQ(shown({}), "fleece tuft ");
    EXPECT_EQ(shown({.show = std::vector<std::string>()}), "skin ");
}

TEST(BoxModels, EachSideOfATaperedBoxFacesOutwards) {
    const ModelBox horn{.low = glm::vec3(-1), .high = glm::vec3(1), .tapered = Face::north, .taper = {0, 0}};
    EXPECT_FALSE(side_of(horn, Face::north));
    for (const Face face : {Face::west, Face::east, Face::down, Face::up, Face::south}) {
        const BoxSide side = side_of(horn, face).value_or(BoxSide());
        EXPECT_GT(side.normal[axis_of(face)] * static_cast<float>(step_of(face, axis_of(face))), 0.8);
        EXPECT_EQ(side.normal.z < 0, face != Face::south);
    }
}

TEST(BoxModels, AnActionBlendsInAndOutAndARunTakesOverFromTheWalk) {
    const EntityModel model = kind_with(R"(
        actions = ["rear"]
        part = [{ name = "trunk" }]
        animation = [{ name = "rear", channels = [{ part = "trunk", offset = [[0, 1, 0]] }] },
                     { name = "walk", speed = 2, channels = [{ part = "trunk", offset = [[1, 0, 0]] }] },
                     { name = "run", speed = 6, channels = [{ part = "trunk", offset = [[0, 0, 1]] }] }])")
                                  ->model;
    Animator animator;
    const auto after = [&](const Activity& activity, double seconds) {
        return place_of(model, "trunk", animator.advance(model, activity, seconds));
    };
    EXPECT_EQ(after({.action = "rear"}, 0.04).y, 0.5);
    EXPECT_EQ(after({.action = "rear"}, 0.04).y, 1);
    EXPECT_EQ(after({}, 0.075).y, 0.5);
    EXPECT_EQ(after({.speed = 2}, 5), glm::vec3(1, 0, 0));
    EXPECT_EQ(after({.speed = 4}, 5), glm::vec3(0.5, 0, 0.5));
    EXPECT_EQ(after({.speed = 9}, 5), glm::vec3(0, 0, 1));
}

TEST(BoxModels, AMistakeNamesItsCause) {
    const std::string box = "part = [{ name = 'a', boxes = [{ from = [0, 0, 0], to = [1, 1, 1], ";
    const std::string channel = "part = [{ name = 'a' }]\nanimation = [{ name = 'idle', channels = [{ part = 'a', ";
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"coats = [{ name = 'red', fur = '#ff0000' }]\n" + box + "colour = 'fir' }] }]", "the first coat's: fur"},
        {"coats = [{ name = 'red', fur = '#ff0000' }, { name = 'b', ear = '#ff0000' }]\npart = []", "ear"},
        {box + "colour = '#000000', taper = { up = 0 } }] }]", "left, right, bottom, top, front, back"},
        {"show = ['a']\npart = [{ name = 'a' }]", "no optional part is named 'a'"},
        {"part = [{ name = 'left_a' }, { name = 'a', mirror = true }]", "a part named 'left_a' already"},
        {channel + "sway = [1, 0, 0], mirror = 'alternate' }] }]", "has no twin"},
        {channel + "scale = [1, 2, 1], times = [0, 1] }] }]", "has 2 times for 3 keyframes"},
        {channel + "scale = [1, 2], times = [1, 1] }] }]", "must rise"}};
    for (const auto& [keys, cause] : mistakes) {
        const Result<EntityKind> kind = kind_with(keys);
        EXPECT_THAT(kind ? "none" : kind.error().message, testing::HasSubstr(cause));
    }
}

TEST(StoredLooks, ComeBackAsTheyWereAndNonsenseIsTheUsualLook) {
    for (const EntityLook& look : {EntityLook(), EntityLook{0.3F, std::vector<std::string>{"a", "b"}, "soot"},
                                   EntityLook{.show = std::vector<std::string>()}}) {
        EXPECT_EQ(look_of_text(look_text(look)), look);
    }
    EXPECT_EQ(look_of_text("scale=nan coat=\n hat"), EntityLook());
}

} // namespace
} // namespace farvox::server
