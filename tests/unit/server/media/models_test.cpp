// glTF files as Blockbench exports them, and as nothing should.

#include "common/entity/animator.hpp"
#include "server/media/creature_model.hpp"
#include "tests/support/system.hpp"
#include "tests/unit/server/media/farm_content.hpp"

#include <nlohmann/json.hpp>

#include <random>

namespace farvox::server {
namespace {

using Json = nlohmann::json;

class GltfModels : public FarmContent {
protected:
    Result<GltfScene> scene(const Json& json) const {
        return read_gltf(json.dump(), [](const std::string& /*path*/) { return nullptr; });
    }

    ModelAsset made(const Json& json) const { return *make_creature_model(*scene(json), {.head = "head"}); }

    // Of all its corners, while it does that.
    static std::pair<glm::vec3, glm::vec3> extent(const EntityModel& model, const Activity& activity = {}) {
        std::vector<glm::mat4> places;
        pose_model(model, glm::mat4(1), Animator().advance(model, activity, 1),
                   {.head_degrees = {0, activity.pose.gaze.pitch_degrees()}}, places);
        std::pair box{glm::vec3(99), glm::vec3(-99)};
        for (size_t part = 0; part < places.size(); ++part) {
            for (const ModelTriangle& triangle : model.parts[part].triangles) {
                for (const ModelVertex& corner : triangle.corners) {
                    const glm::vec3 sixteenths =
                        glm::round(glm::vec3(places[part] * glm::vec4(corner.position, 1)) * 32.0F) / 2.0F;
                    box = {glm::min(box.first, sixteenths), glm::max(box.second, sixteenths)};
                }
            }
        }
        return box;
    }

    // Adds an accessor with a buffer of its own, which is a file beside the model.
    int add_numbers(const std::string& type, int width, const std::vector<float>& numbers) {
        const std::string name = fmt::format("numbers{}.bin", hen["buffers"].size());
        const std::string& bytes = files["models/" + name] =
            std::string(reinterpret_cast<const char*>(numbers.data()), 4 * numbers.size());
        hen["bufferViews"].push_back({{"buffer", hen["buffers"].size()}, {"byteLength", bytes.size()}});
        hen["buffers"].push_back({{"uri", name}, {"byteLength", bytes.size()}});
        hen["accessors"].push_back({{"bufferView", hen["bufferViews"].size() - 1},
                                    {"componentType", 5126},
                                    {"count", numbers.size() / width},
                                    {"type", type}});
        return static_cast<int>(hen["accessors"].size()) - 1;
    }

    EntityModel hen_as_sent() {
        files["models/hen.gltf"] = hen.dump();
        return decode_model(asset(AssetKind::model, "farm:hen"))->model;
    }

    Json hen = Json::parse(files.at("models/hen.gltf"));
};

TEST_F(GltfModels, KeepTheirShapePivotsAndAnimationsWithOnePartForEachGroupThatMoves) {
    const EntityModel model = hen_as_sent();
    EXPECT_EQ(model.parts.size(), 8U) << "ours and the file's root, the body, the head, two wings and two legs";
    EXPECT_EQ(extent(model), std::pair(glm::vec3(-4.5, 0, -9), glm::vec3(4.5, 18, 9)));
    EXPECT_EQ(extent(model, {.action = "peck", .action_s = 0.5}).first.z, -13)
        << "the comb's top, 9 above the neck at -4";
    EXPECT_EQ(extent(model, {.action = "peck", .action_s = 1.5}), extent(model)) << "it has ended";
    EXPECT_EQ(extent(model, {.action = "peck", .action_loops = true, .action_s = 1.5}).first.z, -13);
    EXPECT_LT(extent(model, {.pose = {.gaze = Gaze::from_degrees(0, -60)}}).first.z, -10)
        << "the head follows the gaze";
    EXPECT_FLOAT_EQ(model.animations.at(*model.find_animation("walk")).length, 1)
        << "half a second at two blocks a second";
}

TEST_F(GltfModels, ACubeIsTwelveTrianglesASheetFourAndAnOpenOneShowsItsInside) {
    const auto triangles = [&] {
        size_t count = 0;
        for (const ModelAsset asset = made(hen); const ModelPart& part : asset.model.parts) {
            count += part.triangles.size();
        }
        return count;
    };
    EXPECT_EQ(triangles(), 7 * 12 + 2 * 4U);
    hen["accessors"][hen["meshes"][0]["primitives"][0]["indices"].get<int>()]["count"] = 30;
    EXPECT_EQ(triangles(), 6 * 12 + 2 * 4 + 2 * 10U);

    const Image texture = made(hen).texture;
    EXPECT_EQ(texture.at(0, 8), (Rgba{0xe0, 0x18, 0x18, 255}));
    EXPECT_EQ(texture.at(1, 8).a, 0) << "a gap in the comb";
}

TEST_F(GltfModels, StepsAndSplinesAreFollowed) {
    const auto lift_at = [&](const char* interpolation, const std::vector<float>& values, double seconds) {
        hen["animations"][1]["samplers"] = {{{"input", add_numbers("SCALAR", 1, {0, 1})},
                                             {"output", add_numbers("VEC3", 3, values)},
                                             {"interpolation", interpolation}}};
        hen["animations"][1]["channels"][0]["target"] = {{"node", 0}, {"path", "translation"}};
        return extent(hen_as_sent(), {.action = "peck", .action_s = seconds}).first.y;
    };
    EXPECT_EQ(lift_at("LINEAR", {0, 0, 0, 0, 2, 0}, 0.25), 8);
    EXPECT_EQ(lift_at("STEP", {0, 0, 0, 0, 2, 0}, 0.9), 0);
    EXPECT_EQ(lift_at("CUBICSPLINE", {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0}, 0.25), 5);
}

TEST_F(GltfModels, AnArmatureMovesItsFacesWithTheirBones) {
    const int head = 4;
    ASSERT_EQ(hen["nodes"][head]["name"], "head");
    Json& body = hen["meshes"][0]["primitives"][0]["attributes"];
    body["JOINTS_0"] = add_numbers("VEC4", 4, std::vector<float>(96, 0));
    body["WEIGHTS_0"] = add_numbers("VEC4", 4, std::vector<float>(96, 0.25));
    hen["skins"] = {
        {{"joints", {head}},
         {"inverseBindMatrices", add_numbers("MAT4", 16, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 2, 0, 1})}}};
    hen["nodes"][2]["skin"] = 0;
    const EntityModel model = hen_as_sent();
    EXPECT_EQ(extent(model).second.y, 9 + 32 + 6);
    EXPECT_EQ(extent(model, {.action = "peck", .action_s = 0.5}).first.z, -4 - 32 - 6);
}

TEST_F(GltfModels, AGroupThatMovesAndIsMirroredKeepsItsOutsideOut) {
    const auto volume = [&] {
        const EntityModel model = made(hen).model;
        std::vector<glm::mat4> places;
        pose_model(model, glm::mat4(1), Animator().advance(model, {}, 1), {}, places);
        float sum = 0;
        for (size_t part = 0; part < places.size(); ++part) {
            const auto placed = [&](const ModelVertex& corner) { return places[part] * glm::vec4(corner.position, 1); };
            for (const ModelTriangle& triangle : model.parts[part].triangles) {
                const auto& [a, b, c] = triangle.corners;
                sum +=
                    glm::determinant(glm::mat3(glm::vec3(placed(a)), glm::vec3(placed(b)), glm::vec3(placed(c)))) / 6;
            }
        }
        return sum;
    };
    const float plain = volume();
    ASSERT_GT(plain, 0);
    hen["nodes"][1]["scale"] = {-1, 1, 1};
    EXPECT_NEAR(volume(), plain, 1e-3);
}

TEST_F(GltfModels, AFaceFollowsItsSetOfCoordinatesItsWrappingAndItsPaint) {
    hen["materials"].push_back({{"pbrMetallicRoughness", {{"baseColorTexture", {{"index", 0}, {"texCoord", 1}}}}}});
    const auto face = [&](int wrap, float left, float right) -> Result<ModelTriangle> {
        hen["samplers"][0]["wrapS"] = wrap;
        hen["meshes"][0]["primitives"] =
            Json::array({{{"material", 1},
                          {"attributes",
                           {{"POSITION", add_numbers("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0})},
                            {"TEXCOORD_1", add_numbers("VEC2", 2, {left, 0, right, 0, left, 1})},
                            {"COLOR_0", add_numbers("VEC3", 3, {0, 1, 0, 0, 1, 0, 0, 1, 0})}}}}});
        const GltfScene read =
            FARVOX_TRY(read_gltf(hen.dump(), [&](const std::string& path) { return &files.at("models/" + path); }));
        return std::ranges::find_if(read.nodes, [](const SceneNode& node) { return node.triangles.size() == 1; })
            ->triangles[0]
            .shape;
    };
    constexpr int repeat = 10497;
    constexpr int mirrored_repeat = 33648;
    constexpr int clamp_to_edge = 33071;
    EXPECT_EQ(face(repeat, -0.75, -0.5)->corners[0].uv.x, 0.25);
    EXPECT_EQ(face(mirrored_repeat, 1.25, 1.5)->corners[0].uv.x, 0.75);
    EXPECT_EQ(face(clamp_to_edge, 0.5, 1.5)->corners[1].uv.x, 1);
    EXPECT_THAT(face(repeat, 0.5, 1.5).error().message, HasSubstr("a texture that repeats"));
    EXPECT_EQ(face(repeat, 0, 1)->tint, (Rgb{0, 255, 0}));
}

TEST_F(GltfModels, AClearMaterialAndAChannelWithoutANodeArePassedOver) {
    hen["animations"][1]["channels"][0]["target"] = {{"path", "pointer"}};
    hen["materials"].push_back({{"alphaMode", "BLEND"}, {"pbrMetallicRoughness", {{"baseColorFactor", {1, 1, 1, 0}}}}});
    hen["meshes"][0]["primitives"][0]["material"] = 1;
    const Result<GltfScene> read = scene(hen);
    ASSERT_TRUE(read) << read.error().message;
    size_t triangles = 0;
    for (const SceneNode& node : read->nodes) {
        triangles += node.triangles.size();
    }
    EXPECT_EQ(triangles, 6 * 12 + 2 * 4U);
}

TEST_F(GltfModels, AModChangesACreatureOfTheBaseGameAndItsModel) {
    files["creatures.toml"] =
        "change = [{ creature = 'sheep', health = 99, model = 'hen', actions = ['peck', 'flap'] }]";
    const Result<Content> content = load();
    ASSERT_TRUE(content) << content.error().message;
    const EntityKind& sheep = (*content->entity_kinds)[*content->entity_kinds->find("sheep")];
    EXPECT_EQ(sheep.traits.health, 99);
    EXPECT_TRUE(sheep.traits.model_asset && sheep.model.find_animation("peck") && !sheep.traits.loot.empty());

    files["creatures.toml"] = "change = [{ creature = 'sheep', helth = 99 }]";
    EXPECT_THAT(with_slashes(mistake()), HasSubstr("farm/creatures.toml:1: unknown key 'helth'"));
    files["creatures.toml"] = "change = [{ creature = 'player' }]";
    EXPECT_THAT(mistake(), HasSubstr("no creatures"));
}

TEST_F(GltfModels, ReachNoFileOutsideTheirMod) {
    for (const std::string uri :
         {"../../base/mod.toml", FARVOX_FARM_MOD "/mod.toml", "%2e%2e/%2e%2e/farm/mod.toml", "gone.bin"}) {
        for (const char* list : {"buffers", "images"}) {
            Json changed = hen;
            changed[list][0]["uri"] = uri;
            files["models/hen.gltf"] = changed.dump();
            EXPECT_THAT(mistake(), AllOf(HasSubstr("creatures.toml:3"), HasSubstr("is no file of this mod"))) << uri;
        }
    }
    files["textures/skin.png"] = texture_file("stone");
    hen["images"][0]["uri"] = "../textures/skin.png";
    files["models/hen.gltf"] = hen.dump();
    EXPECT_EQ(mistake(), "none");
}

TEST_F(GltfModels, AFaultIsNamed) {
    const std::vector<std::tuple<const char*, Json, const char*>> faults{
        {"/nodes/1/children/0", 0, "its own ancestor"},
        {"/nodes/2/mesh", 99, "mesh 99"},
        {"/accessors/0/count", 25, "past the end"},
        {"/accessors/0/count", 1'000'000'000, "too detailed"},
        {"/bufferViews/0/byteOffset", 1'000'000, "past the end"},
        {"/meshes/0/primitives/0/mode", 1, "export it as triangles"},
        {"/images/0/uri", "data:image/png;base64,AAAA", "image 0"},
        {"/extensionsRequired", {"KHR_draco_mesh_compression"}, "KHR_draco_mesh_compression"},
        {"/nodes/0/scale", {1e30, 1, 1}, "scaled by more"},
        {"/extras", Json::parse(std::string(40, '[') + std::string(40, ']')), "nests"}};
    for (const auto& [path, value, words] : faults) {
        Json changed = hen;
        changed[Json::json_pointer(path)] = value;
        const Result<GltfScene> read = scene(changed);
        EXPECT_THAT(read ? "none" : read.error().message, HasSubstr(words)) << path;
    }
}

TEST_F(GltfModels, AnyNumberInThemMayBeWrong) {
    const Json flat = hen.flatten();
    const std::array<double, 7> wrong{-2, -1, 0, 1, 3, 40, 4e9};
    std::mt19937 random(1);
    int taken = 0;
    for (int round = 0; round < 150; ++round) {
        Json changed = hen;
        for (int change = 0; change < 2; ++change) {
            const auto entry = std::next(flat.begin(), static_cast<ptrdiff_t>(random() % flat.size()));
            changed[Json::json_pointer(entry.key())] = static_cast<int64_t>(wrong[random() % wrong.size()]);
        }
        const Result<GltfScene> read = scene(changed);
        taken += read && make_creature_model(*read, {}) ? 1 : 0;
    }
    EXPECT_THAT(taken, AllOf(testing::Gt(5), testing::Lt(145)));
}

TEST_F(GltfModels, AMisspeltAnimationOrGroupIsAMistake) {
    replace("models/hen.gltf", "hen.walk", "hen.Wallk");
    EXPECT_THAT(mistake(), AllOf(HasSubstr("creatures.toml:3"), HasSubstr("'wallk'; did you mean 'walk'?")));
    files = farm_files();
    replace("creatures.toml", "\"flap\"]", "\"flap\", \"crow\"]");
    EXPECT_THAT(mistake(), HasSubstr("no animation 'crow'; it has: walk, peck, flap"));
    files = farm_files();
    replace("creatures.toml", "health", "head = 'skull'\nhealth");
    EXPECT_THAT(mistake(), HasSubstr("no group of this name"));
    files["creatures.toml"] = "[[creature]]\nname = 'a'\nbody = { width = 8, height = 8 }\npart = [{ name = 'a' }]\n"
                              "animation = [{ name = 'idel', channels = [{ part = 'a' }] }]";
    EXPECT_THAT(mistake(), AllOf(HasSubstr("creatures.toml:5"), HasSubstr("nothing plays the animation 'idel'")));
}

TEST_F(GltfModels, AClientRefusesOneThatItCouldNotPose) {
    const std::vector<std::function<void(EntityModel&)>> faults{
        [](EntityModel& model) { model.parts[1].parent = 1; },
        [](EntityModel& model) { model.parts[1].turn.w = 0; },
        [](EntityModel& model) { model.parts.back().triangles[0].corners[0].position.x = NAN; },
        [](EntityModel& model) { model.parts[0].triangles.resize(8192); },
        [](EntityModel& model) { model.animations[0].tracks[0].part = 99; },
        [](EntityModel& model) { model.animations[0].tracks[0].keys.clear(); },
        [](EntityModel& model) { model.animations[0].tracks[0].keys[0].progress = 0.9F; }};
    const ModelAsset sound = made(hen);
    for (const auto& fault : faults) {
        ModelAsset asset = sound;
        fault(asset.model);
        EXPECT_FALSE(decode_model(encode_model(asset)));
    }
    const Bytes whole = encode_model(sound);
    for (size_t size = 0; size < whole.size(); size += 97) {
        EXPECT_FALSE(decode_model(ByteView(whole).first(size)));
    }
}

} // namespace
} // namespace farvox::server
