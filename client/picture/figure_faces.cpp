#include "client/picture/figure_faces.hpp"

#include "client/appearance/item_look.hpp"
#include "common/entity/look_options.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cmath>

namespace farvox::client {
namespace {

constexpr double flash_seconds = 0.25;
constexpr double fall_seconds = 0.4; // of one that dies with no animation for it
constexpr double least_walking_speed = 0.2;
constexpr double stride_period_blocks = 256;

// The animator adds up time from frame to frame. Here it takes one long step, whose length follows from where a walker
// is, so that its legs keep pace with the ground.
double seconds_for(const Activity& activity, double time_s) {
    if (activity.speed < least_walking_speed) {
        return 1 + time_s;
    }
    const glm::dvec3 ahead = activity.pose.gaze.direction();
    const double along = std::abs(ahead.x) > std::abs(ahead.z) ? activity.pose.position.x * (ahead.x < 0 ? -1 : 1)
                                                               : activity.pose.position.z * (ahead.z < 0 ? -1 : 1);
    return (2 * stride_period_blocks + std::fmod(along, stride_period_blocks)) / activity.speed;
}

// Turns the first axis towards the second.
glm::mat4 turned_by(glm::mat4 place, int first, int second, int angle) {
    const auto sin = static_cast<float>(sine(angle));
    const auto cos = static_cast<float>(cosine(angle));
    const glm::vec4 before = place[first];
    place[first] = before * cos + place[second] * sin;
    place[second] = place[second] * cos - before * sin;
    return place;
}

FaceCorners corners_of(const ModelFace& face, const glm::vec3& shift) {
    FaceCorners corners;
    for (size_t corner = 0; corner < corners.size(); ++corner) {
        corners[corner] = {face.corners[corner] + shift, face.uvs[corner]};
    }
    return corners;
}

FaceGroup group_for(const FaceSurface& surface) {
    return {(surface.flags & FaceSurface::has_holes) != 0 ? FaceKind::with_holes : FaceKind::solid};
}

} // namespace

void FigureFaces::draw(const PicturedFigure& figure, uint16_t number, const glm::dvec3& eye, double time_s,
                       Rasteriser& target) {
    const glm::vec3 feet = figure.activity.pose.position - eye;
    if (!target.may_see(feet, glm::vec3(assets_.look_of(figure.kind).reach * figure.look.scale))) {
        return;
    }
    pose(figure, feet, time_s);

    const ItemBook& items = *assets_.catalogue().items;
    const EntityModel& model = assets_.model_of(figure.kind);
    std::array<ModelOptions, std::tuple_size_v<ArmourItems>> worn{};
    ModelOptions options = options_of(figure.look, model);
    for (size_t slot = 0; slot < worn.size(); ++slot) {
        worn[slot] = options_of(items[figure.armour[slot]].worn.show, model);
        options |= worn[slot];
    }
    const ItemForm form = held_form(look_of(items[figure.items.item]), model, options, *assets_.catalogue().blocks);
    const std::vector<FaceMesh>& parts = parts_of(figure.kind, model.find_coat(figure.look.coat).value_or(0));
    Dressing dressing{number, light_on(figure), figure.outfit, figure.activity.hurt_s < flash_seconds};

    for (size_t index = 0; index < parts.size(); ++index) {
        const ModelPart& part = model.parts[index];
        if (!part.shows_with(options)) {
            continue;
        }
        const auto garment = std::ranges::find_if(worn, [&](ModelOptions shown) { return (shown & part.needs) != 0; });
        dressing.dyes = figure.outfit;
        if (garment != worn.end()) {
            const Worn& colours = items[figure.armour[garment - worn.begin()]].worn;
            dressing.dyes.shirt = colours.colour;
            dressing.dyes.trousers = colours.trim;
        }
        if (!parts[index].empty()) {
            target.draw(parts[index], places_[index], &dressing);
        }
        if (form != ItemForm::none && part.holds == form) {
            target.draw(mesh_of(figure.items.item), places_[index], &dressing);
        }
    }
}

void FigureFaces::pose(const PicturedFigure& figure, const glm::vec3& feet, double time_s) {
    const EntityModel& model = assets_.model_of(figure.kind);
    Activity activity = figure.activity;
    activity.action = figure.action;
    const Gaze gaze = activity.pose.gaze;

    glm::mat4 root = turned_by(glm::translate(glm::mat4(1), feet), 0, 2, gaze.yaw);
    if (activity.dead_s != Activity::never && !model.find_animation("die")) {
        const double share = std::min(activity.dead_s / fall_seconds, 1.0);
        root = turned_by(root, 0, 1, static_cast<int>(share * share * angle_quarter));
    }
    Animator animator(figure.id);
    pose_model(model, glm::scale(root, glm::vec3(figure.look.scale)),
               animator.advance(model, activity, seconds_for(activity, time_s)),
               {glm::vec2(0, gaze.pitch_degrees()), figure.look.scale}, places_);
}

// Of the cell that its eyes are in. Where that is inside a block, as an arrow's may be, of the cell above or below.
PackedLight FigureFaces::light_on(const PicturedFigure& figure) {
    const double eyes = (*assets_.catalogue().entity_kinds)[figure.kind].shape.eye_height;
    PackedLight light = 0;
    for (const double height : {eyes, eyes + 0.5, eyes - 0.5}) {
        light =
            light != 0 ? light : terrain_.light_at(block_at(figure.activity.pose.position + glm::dvec3(0, height, 0)));
    }
    return light;
}

const std::vector<FaceMesh>& FigureFaces::parts_of(KindId kind, uint8_t coat) {
    const auto [found, is_new] = parts_.try_emplace({kind, coat});
    const EntityModel& model = assets_.model_of(kind);
    const PictureAssets::KindLook& look = assets_.look_of(kind);
    for (const ModelPart& part : std::span(model.parts).first(is_new ? model.parts.size() : 0)) {
        for (const ModelBox& box : part.boxes) {
            add_box(box, model, coat);
        }
        for (const ModelTriangle& triangle : part.triangles) {
            const auto corner = [&](size_t index) {
                return FaceCorner{triangle.corners[index].position, triangle.corners[index].uv * look.uv_scale};
            };
            const auto& [a, b, c] = triangle.corners;
            FaceSurface surface = look.surface;
            surface.tint = triangle.tint;
            surface.normal = packed_normal(glm::cross(b.position - a.position, c.position - a.position));
            builder_.add({corner(0), corner(1), corner(2), corner(2)}, surface, group_for(surface));
        }
        found->second.push_back(builder_.finish());
    }
    return found->second;
}

// A dyed box gets its colour when it is drawn, so its shade goes into its corners.
void FigureFaces::add_box(const ModelBox& box, const EntityModel& model, uint8_t coat) {
    const bool is_dyed = box.dye != Dye::none && box.coat_colour == 0;
    const float shade = FaceSurface::full_shade * 255 / PictureAssets::grain_unit * (is_dyed ? box.shade : 1);
    FaceSurface surface = assets_.grain_of(box.grain);
    surface.tint = colour_of(box, model, coat, {});
    surface.dye = static_cast<uint8_t>(is_dyed ? box.dye : Dye::none);
    surface.flags = box.glows ? FaceSurface::glows : 0;
    for (const Face face : all_faces) {
        if (const std::optional<BoxSide> side = side_of(box, face)) {
            FaceCorners corners;
            for (size_t corner = 0; corner < corners.size(); ++corner) {
                corners[corner] = {.position = side->corners[corner],
                                   .uv = side->texels[corner] / float{grain_side},
                                   .shade = static_cast<uint8_t>(std::clamp(shade, 0.0F, 255.0F))};
            }
            surface.normal = packed_normal(side->normal);
            builder_.add(corners, surface, {});
        }
    }
}

// One unit wide, around its own origin. A picture is a sheet with two sides.
const FaceMesh& FigureFaces::mesh_of(ItemId item) {
    if (const auto found = items_.find(item); found != items_.end()) {
        return found->second;
    }
    const ItemType& type = (*assets_.catalogue().items)[item];
    const BlockState& block = (*assets_.catalogue().blocks)[type.block];
    const ModelTable& models = assets_.tables()->model_table();
    const bool is_picture = !type.icon.empty();
    for (const uint32_t index :
         is_picture || block.shape == Shape::cube ? models.whole_cell() : models.model_of(type.block)) {
        const ModelFace& face = models.faces()[index];
        FaceSurface surface = is_picture ? assets_.icon_of(item) : assets_.surface_of(type.block, face.texture);
        surface.tint = is_picture || block.tint == Tint::none ? surface.tint : loose_tints.of(block.tint);
        surface.flags &= ~FaceSurface::is_land;
        surface.normal = packed_normal(face.normal);
        FaceCorners corners = corners_of(face, glm::vec3(-0.5F));
        for (FaceCorner& corner : std::span(corners).first(is_picture ? corners.size() : 0)) {
            corner = {{corner.position.x, corner.position.y, 0}, {0.5F + corner.position.x, 0.5F - corner.position.y}};
        }
        if (!is_picture || axis_of(face.face) == 2) {
            builder_.add(corners, surface, group_for(surface));
        }
    }
    return items_[item] = builder_.finish();
}

} // namespace farvox::client
