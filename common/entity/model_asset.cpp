#include "common/entity/model_asset.hpp"

#include "common/asset/limits.hpp"
#include "common/asset/plain_form.hpp"
#include "common/entity/limits.hpp"

#include <glm/geometric.hpp>

namespace farvox {
namespace {

void write_part(PlainWriter& out, const ModelPart& part) {
    out.name(part.name);
    out.byte(part.parent);
    out.numbers(part.pivot);
    out.numbers(glm::vec4(part.turn.x, part.turn.y, part.turn.z, part.turn.w));
    out.numbers(part.scale);
    out.number(part.follows_pitch);
    out.byte(static_cast<uint8_t>(part.holds));
    out.count(part.triangles.size());
    for (const ModelTriangle& triangle : part.triangles) {
        for (const ModelVertex& corner : triangle.corners) {
            out.numbers(corner.position);
            out.numbers(corner.uv);
        }
        out.raw(std::array{triangle.tint.r, triangle.tint.g, triangle.tint.b});
    }
}

void write_animation(PlainWriter& out, const Animation& animation) {
    out.name(animation.name);
    out.number(animation.length);
    out.number(animation.pace);
    out.count(animation.tracks.size());
    for (const AnimationTrack& track : animation.tracks) {
        out.byte(track.part);
        out.byte(static_cast<uint8_t>(track.target));
        out.count(track.keys.size());
        for (const Keyframe& key : track.keys) {
            out.number(key.progress);
            out.numbers(key.value);
        }
    }
}

class PlainModelReader {
public:
    explicit PlainModelReader(ByteView bytes) : in_(bytes) {}

    Result<ModelAsset> read() {
        ModelAsset asset;
        EntityModel& model = asset.model;
        for (size_t left = in_.count(limits::model_parts); left > 0; --left) {
            model.parts.push_back(read_part(model.parts.size()));
        }
        for (size_t left = in_.count(limits::model_animations); left > 0; --left) {
            Animation animation{.name = in_.name(),
                                .length = in_.number(1 / largest, largest),
                                .pace = in_.number(1 / largest, largest)};
            for (size_t tracks = in_.count(keyframes_left_); tracks > 0; --tracks) {
                animation.tracks.push_back(read_track(model.parts.size()));
            }
            model.animations.push_back(std::move(animation));
        }
        const ByteView pixels = in_.rest();
        asset = FARVOX_TRY(in_.finish(std::move(asset)));
        asset.texture = FARVOX_TRY(decode_pixels(pixels, limits::model_texture_side));
        return asset;
    }

private:
    static constexpr float largest = limits::model_number;

    glm::vec4 read_turn() {
        constexpr float tolerance = 0.01F;
        const glm::vec4 turn = in_.numbers<4>(-1 - tolerance, 1 + tolerance);
        in_.require(std::abs(glm::length(turn) - 1) < tolerance, "a quaternion's length is not 1");
        return turn;
    }

    ModelPart read_part(size_t place) {
        ModelPart part{.name = in_.name(), .parent = in_.byte(), .pivot = in_.numbers<3>(-largest, largest)};
        in_.require(part.parent < place || part.parent == ModelPart::no_parent, "a part precedes its parent");
        const glm::vec4 turn = read_turn();
        part.turn = {turn.w, turn.x, turn.y, turn.z};
        part.scale = in_.numbers<3>(-largest, largest);
        part.follows_pitch = in_.number(-1, 1);
        const auto holds = static_cast<ItemForm>(in_.byte());
        part.holds = holds <= ItemForm::icon ? holds : ItemForm::none;

        part.triangles.resize(in_.count(triangles_left_));
        triangles_left_ -= part.triangles.size();
        for (ModelTriangle& triangle : part.triangles) {
            for (ModelVertex& corner : triangle.corners) {
                corner = {in_.numbers<3>(-largest, largest), in_.numbers<2>(0, 1)};
            }
            triangle.tint = {in_.byte(), in_.byte(), in_.byte()};
        }
        return part;
    }

    AnimationTrack read_track(size_t parts) {
        using Target = AnimationTrack::Target;
        AnimationTrack track{.part = in_.byte(), .target = static_cast<Target>(in_.byte())};
        in_.require(track.part < parts && track.target <= Target::scale, "an animation moves what is not there");
        track.keys.resize(in_.count(keyframes_left_));
        keyframes_left_ -= track.keys.size();
        in_.require(!track.keys.empty(), "a track has no keyframe");
        float reached = 0;
        for (Keyframe& key : track.keys) {
            reached = in_.number(reached, 1);
            key = {reached, track.target == Target::turn ? read_turn() : in_.numbers<4>(-largest, largest)};
        }
        return track;
    }

    PlainReader in_;
    size_t triangles_left_ = limits::model_triangles;
    size_t keyframes_left_ = limits::model_keyframes;
};

} // namespace

Bytes encode_model(const ModelAsset& asset) {
    PlainWriter out;
    out.count(asset.model.parts.size());
    for (const ModelPart& part : asset.model.parts) {
        write_part(out, part);
    }
    out.count(asset.model.animations.size());
    for (const Animation& animation : asset.model.animations) {
        write_animation(out, animation);
    }
    out.raw(encode_pixels(asset.texture));
    return std::move(out.bytes);
}

Result<ModelAsset> decode_model(ByteView bytes) {
    return PlainModelReader(bytes).read();
}

} // namespace farvox
