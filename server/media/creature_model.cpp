#include "server/media/creature_model.hpp"

#include "common/asset/limits.hpp"
#include "common/base/text.hpp"
#include "common/entity/limits.hpp"

#include <cctype>

namespace farvox::server {
namespace {

constexpr float head_follows_pitch = 0.8F;
constexpr float held_item_blocks = 0.4F;

// An animation whose keyframes are all at its start is a pose, which is held for this long.
constexpr float pose_seconds = 1;
constexpr float shortest_animation_s = 0.01F;

// A scene's pictures in rows, and one white texel if any face has none.
class Atlas {
public:
    static Result<Atlas> of(const GltfScene& scene) {
        Atlas atlas;
        std::vector<Image> images = scene.images;
        const auto has_bare_face = [](const SceneNode& node) {
            return std::ranges::any_of(node.triangles, [](const SceneTriangle& face) { return !face.image; });
        };
        if (std::ranges::any_of(scene.nodes, has_bare_face)) {
            images.push_back(Image::filled(1, 1, {255, 255, 255}));
        }
        glm::ivec2 next(0);
        glm::ivec2 size(0);
        for (const Image& image : images) {
            next = next.x + image.width > limits::model_texture_side ? glm::ivec2(0, size.y) : next;
            atlas.places_.push_back({next, {image.width, image.height}});
            size = glm::max(size, next + atlas.places_.back().size);
            next.x += image.width;
        }
        if (size.y > limits::model_texture_side) {
            return fail("its textures do not fit in {0}x{0} together", limits::model_texture_side);
        }
        atlas.image = Image::filled(size.x, size.y, {0, 0, 0, 0});
        for (size_t index = 0; index < images.size(); ++index) {
            const glm::ivec2 corner = atlas.places_[index].corner;
            for (int y = 0; y < images[index].height; ++y) {
                std::copy_n(&images[index].at(0, y), images[index].width, &atlas.image.at(corner.x, corner.y + y));
            }
        }
        return atlas;
    }

    // Each stays a little inside its own picture.
    glm::vec2 place(glm::vec2 uv, std::optional<size_t> picture) const {
        constexpr float inset = 1.0F / 128;
        const auto& [corner, size] = picture ? places_[*picture] : places_.back();
        const glm::vec2 texel = glm::clamp(uv * glm::vec2(size), glm::vec2(inset), glm::vec2(size) - inset);
        return (glm::vec2(corner) + texel) / glm::vec2(image.width, image.height);
    }

    Image image;

private:
    struct Place {
        glm::ivec2 corner{0};
        glm::ivec2 size{0};
    };

    std::vector<Place> places_;
};

// "walk" of Blockbench's "animation.hen.Walk", and of Blender's "Armature|Walk".
std::string short_animation_name(std::string_view name) {
    std::string word(name.substr(name.find_last_of(".|") + 1, limits::data_name_bytes));
    std::ranges::transform(word, word.begin(),
                           [](unsigned char c) { return std::isalnum(c) != 0 ? std::tolower(c) : '_'; });
    return word;
}

// Those that move by themselves, and all above them.
std::vector<bool> nodes_to_keep(const GltfScene& scene, std::initializer_list<std::optional<size_t>> named) {
    std::vector<bool> kept(scene.nodes.size());
    const auto keep = [&](std::optional<size_t> node) {
        for (; node && !kept[*node]; node = scene.nodes[*node].parent) {
            kept[*node] = true;
        }
    };
    std::ranges::for_each(named, keep);
    for (const SceneAnimation& animation : scene.animations) {
        for (const SceneTrack& track : animation.tracks) {
            keep(track.node);
        }
    }
    return kept;
}

// glTF's keyframes replace a node's values, and ours add to them, so that animations can play together.
glm::vec4 change_from_rest(const SceneNode& node, AnimationTrack::Target target, const glm::vec4& value) {
    if (target == AnimationTrack::Target::turn) {
        const glm::quat turn =
            glm::inverse(node.rotation) * glm::normalize(glm::quat(value.w, value.x, value.y, value.z));
        return {turn.x, turn.y, turn.z, turn.w};
    }
    return {glm::vec3(value) - (target == AnimationTrack::Target::offset ? node.translation : node.scale), 0};
}

Animation make_animation(const GltfScene& scene, const SceneAnimation& source, std::span<const uint8_t> parts,
                         const CreatureRig& rig) {
    float seconds = 0;
    for (const SceneTrack& track : source.tracks) {
        seconds = std::max(seconds, track.keys.back().progress);
    }
    seconds = seconds < shortest_animation_s ? pose_seconds : seconds;

    Animation animation{.name = short_animation_name(source.name), .length = seconds, .pace = 1 / seconds};
    if (animation.name == "walk" && rig.walk_speed > 0) {
        animation.length *= rig.walk_speed;
    }
    for (const auto& [node, target, keys] : source.tracks) {
        AnimationTrack& track = animation.tracks.emplace_back(AnimationTrack{parts[node], target});
        for (const auto& [time, value] : keys) {
            track.keys.push_back({time / seconds, change_from_rest(scene.nodes[node], target, value)});
        }
    }
    return animation;
}

} // namespace

std::optional<size_t> find_group(const GltfScene& scene, const std::string& name) {
    const auto found = std::ranges::find_if(
        scene.nodes, [&](const SceneNode& node) { return !name.empty() && fold_case(node.name) == fold_case(name); });
    return found == scene.nodes.end() ? std::nullopt : std::optional<size_t>(found - scene.nodes.begin());
}

Result<ModelAsset> make_creature_model(const GltfScene& scene, const CreatureRig& rig) {
    Atlas atlas = FARVOX_TRY(Atlas::of(scene));
    const std::optional<size_t> head = find_group(scene, rig.head);
    const std::optional<size_t> hand = find_group(scene, rig.hand);
    const std::vector<bool> kept = nodes_to_keep(scene, {head, hand});

    // The root, and a part for each form of held item, come on top of the scene's.
    constexpr size_t most_kept = limits::model_parts - 4;
    if (std::ranges::count(kept, true) > ptrdiff_t{most_kept}) {
        return fail("more than {} of its groups move", most_kept);
    }

    EntityModel model{.parts = {{.scale = glm::vec3(rig.scale)}}};
    std::vector<uint8_t> parts(scene.nodes.size());    // that each node moves with
    std::vector<glm::mat4> within(scene.nodes.size()); // from each node to that part
    std::vector<bool> is_mirrored{false};              // by part; back faces are culled whatever its scale
    size_t triangles = 0;
    for (size_t index = 0; index < scene.nodes.size(); ++index) {
        const SceneNode& node = scene.nodes[index];
        parts[index] = node.parent ? parts[*node.parent] : 0;
        within[index] = (node.parent ? within[*node.parent] : glm::mat4(1)) * node.transform();
        if (kept[index]) {
            model.parts.push_back({.parent = parts[index],
                                   .pivot = node.translation,
                                   .turn = node.rotation,
                                   .scale = node.scale,
                                   .follows_pitch = index == head ? head_follows_pitch : 0});
            is_mirrored.push_back(is_mirrored[parts[index]] != (node.scale.x * node.scale.y * node.scale.z < 0));
            parts[index] = static_cast<uint8_t>(model.parts.size() - 1);
            within[index] = glm::mat4(1);
        }
        for (const auto& [shape, image] : node.triangles) {
            auto& corners = model.parts[parts[index]].triangles.emplace_back(transformed(shape, within[index])).corners;
            for (ModelVertex& corner : corners) {
                corner.uv = atlas.place(corner.uv, image);
            }
            if (is_mirrored[parts[index]]) {
                std::swap(corners[1], corners[2]);
            }
        }
        triangles += node.triangles.size();
    }
    if (triangles > limits::model_triangles) {
        return fail("it has {} triangles with the backs that show, and may have at most {}", triangles,
                    limits::model_triangles);
    }
    if (hand) {
        for (const ItemForm form : {ItemForm::block, ItemForm::slender, ItemForm::icon}) {
            model.parts.push_back({.parent = parts[*hand], .scale = glm::vec3(held_item_blocks), .holds = form});
        }
    }
    for (const SceneAnimation& animation : scene.animations) {
        model.animations.push_back(make_animation(scene, animation, parts, rig));
    }

    // Scales that multiply can take a number out of range, and then no client would show the model.
    return decode_model(encode_model({std::move(model), std::move(atlas.image)}));
}

} // namespace farvox::server
