// The models, sounds and particles that a server sends, and the glTF and Ogg files that it makes them from.

#include "common/asset/particle_effect.hpp"
#include "common/asset/recording.hpp"
#include "common/entity/animator.hpp"
#include "common/synth/recipe_synthesis.hpp"
#include "server/media/block_mesh.hpp"
#include "server/media/creature_model.hpp"
#include "server/media/ogg_file.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/support/farm_mod.hpp"

namespace farvox::fuzz {
namespace {

constexpr float quick_sound_s = 0.2F; // a longer recipe is only decoded

Result<server::GltfScene> scene_of(std::string_view bytes) {
    return server::read_gltf(bytes, [](const std::string& /*path*/) { return nullptr; });
}

void play_every_animation(const EntityModel& model) {
    Animator animator;
    std::vector<glm::mat4> places;
    for (const Animation& animation : model.animations) {
        const Activity activity{.speed = 2, .action = animation.name, .action_s = 0.3, .hurt_s = 0.1, .dead_s = 9};
        pose_model(model, glm::mat4(1), animator.advance(model, activity, 0.1), {.head_degrees = {30, 20}}, places);
        FARVOX_ASSERT(places.size() == model.parts.size());
    }
}

// Each input goes to all the decoders.
class PlainMediaTarget final : public Target {
public:
    std::vector<Bytes> seeds() override {
        const server::GltfScene hen = *scene_of(farm_files().at("models/hen.gltf"));
        return {encode_model(*server::make_creature_model(hen, {.head = "head", .hand = "wing"})),
                encode_recording({{{8000, {1, -2, 3}}, {48000, {4}}}}), encode_particle_effect({.texture = "stone"}),
                encode_sound_recipe("hum",
                                    {.layers = {{.length_s = 0.01F, .formants_hz = {500}, .end_formants_hz = {900}}}})};
    }

    bool run(ByteView input) override {
        const Result<ModelAsset> model = decode_model(input);
        if (model) {
            play_every_animation(model->model);
            FARVOX_ASSERT(*decode_model(encode_model(*model)) == *model);
        }
        const Result<Recording> sound = decode_recording(input);
        FARVOX_ASSERT(!sound || std::ranges::equal(encode_recording(*sound), input));
        const Result<ParticleEffect> effect = decode_particle_effect(input);
        FARVOX_ASSERT(!effect || *decode_particle_effect(encode_particle_effect(*effect)) == *effect);
        const Result<SoundRecipes> recipes = decode_sound_recipes(input);
        for (const auto& [name, recipe] : recipes ? *recipes : SoundRecipes()) {
            FARVOX_ASSERT(recipe.layer_seconds() + recipe.seconds() + recipe.room > quick_sound_s ||
                          !synthesise(recipe, 1).samples.empty());
        }
        return model || sound || effect || recipes;
    }
};

// Whatever a server makes of a file, a client must take.
class MediaFilesTarget final : public Target {
public:
    std::vector<Bytes> seeds() override {
        std::vector<Bytes> files;
        for (const auto& [path, bytes] : farm_files()) {
            if (path.starts_with("models/") || path.starts_with("sounds/")) {
                files.emplace_back(bytes.begin(), bytes.end());
            }
        }
        return files;
    }

    bool run(ByteView input) override {
        if (text_of(input).starts_with("OggS")) {
            const Result<SoundTake> take = server::decode_ogg(text_of(input));
            FARVOX_ASSERT(!take || decode_recording(encode_recording({{*take}})));
            return static_cast<bool>(take);
        }
        const Result<server::GltfScene> scene = scene_of(text_of(input));
        if (!scene) {
            return false;
        }
        const Result<ModelAsset> creature = server::make_creature_model(*scene, {.head = "head"});
        if (creature) {
            play_every_animation(creature->model);
        }
        if (const Result<server::BlockMesh> block = server::make_block_mesh(*scene)) {
            for (const ModelQuad& quad : block->quads) {
                FARVOX_ASSERT(quad.texture < block->tiles.size());
                FARVOX_ASSERT(
                    std::ranges::all_of(quad.uvs, [](ModelUv uv) { return std::max(uv[0], uv[1]) <= model_units; }));
            }
        }
        return static_cast<bool>(creature);
    }
};

} // namespace

std::unique_ptr<Target> make_plain_media_target() {
    return std::make_unique<PlainMediaTarget>();
}

std::unique_ptr<Target> make_media_files_target() {
    return std::make_unique<MediaFilesTarget>();
}

} // namespace farvox::fuzz
