#include "client/play/entity_visuals.hpp"

#include <glm/geometric.hpp>

#include <numbers>
#include <utility>

namespace farvox::client {
namespace {

constexpr double figure_margin = 0.3;

// Further away than this many times its size, an entity other than a player is a few pixels, and is left out.
constexpr double visible_sizes = 200;

constexpr double creature_tag_blocks = 32;
constexpr double flash_seconds = 0.25;

// One that dies with no animation for it falls on its side in this time.
constexpr double topple_seconds = 0.4;
constexpr double toppled_degrees = 90;

// Of the cell that its eyes are in, or that it lies in.
ThingLight light_on(Scene& scene, const glm::dvec3& feet, const BodyShape& shape) {
    return {scene.light_at(block_at(feet + glm::dvec3(0, std::max(shape.eye_height, 0.5), 0)))};
}

// Players do not collide, and all start in one spot. From inside, a figure would only block the view.
bool surrounds(const DrawnEntity& figure, const glm::dvec3& camera) {
    const glm::dvec3 offset = camera - figure.feet;
    return std::hypot(offset.x, offset.z) < player_shape.half_width + figure_margin && offset.y > -figure_margin &&
           offset.y < player_shape.height + figure_margin;
}

} // namespace

EntityVisuals::EntityVisuals(std::string own_name, const Catalogue& catalogue)
    : own_name_(std::move(own_name)), items_(catalogue.items), kinds_(catalogue.entity_kinds),
      player_kind_(kinds_->find(player_kind_name)) {}

void EntityVisuals::update(const FrameSnapshot& snapshot, const OwnPose& pose, std::span<const DigBurst> bursts,
                           const ModelsByKind& models, Scene& scene, TimePoint now) {
    models_ = &models;
    elapsed_s_ = to_seconds(now - std::exchange(now_, now));

    entities_.clear();
    people_.clear();
    name_tags_.clear();
    add_self(snapshot, pose, scene);
    add_players(snapshot);
    std::erase_if(entities_, [&](const DrawnEntity& figure) { return surrounds(figure, snapshot.camera.position); });
    add_entities(snapshot);
    for (DrawnEntity& entity : entities_) {
        entity.light = light_on(scene, entity.feet, (*kinds_)[entity.kind].shape);
    }
    for (Animators* animators : {&player_animators_, &entity_animators_}) {
        std::erase_if(*animators, [&](const auto& entry) { return entry.second.shown_at != now; });
    }

    bursts_.assign(bursts.begin(), bursts.end());
    for (DigBurst& burst : bursts_) {
        burst.light = {scene.light_at(burst.pos)};
    }
    signs_.clear();
    for (const NearSign& sign : snapshot.signs) {
        signs_.push_back({sign.pos, sign.state, sign.text});
    }
}

void EntityVisuals::add_self(const FrameSnapshot& snapshot, const OwnPose& pose, Scene& scene) {
    const Body& body = snapshot.body;
    people_.push_back(
        {.name = own_name_, .feet = snapshot.feet, .yaw_degrees = static_cast<float>(pose.look.x), .is_self = true});

    PlayingAnimation walk;
    if (player_kind_) {
        Activity activity{.pose = Pose::of(body, Gaze::from_degrees(pose.look.x, pose.look.y)),
                          .speed = std::hypot(body.velocity.x, body.velocity.z),
                          .swing = pose.swing};
        activity.pose.position = snapshot.feet;
        add(*player_kind_, own_animator_, activity, pose.held).outfit = pose.outfit;
        walk = own_animator_.playing(model_of(entities_.back()), "walk").value_or(walk);
    }

    hand_.reset();
    if (pose.perspective == Perspective::first_person) {
        entities_.clear();
        hand_ = {.item = {pose.held.block, pose.held.icon},
                 .walk_phase = walk.progress * 2 * std::numbers::pi_v<float>,
                 .walk_amount = walk.weight,
                 .swing = pose.swing,
                 .outfit = pose.outfit,
                 .light = light_on(scene, snapshot.feet, body.shape)};
    }
}

void EntityVisuals::add_players(const FrameSnapshot& snapshot) {
    for (const OtherPlayer& other : snapshot.others) {
        Person& person = people_.emplace_back(Person{.name = other.info.name, .is_bot = other.info.is_bot});
        if (!other.pose) {
            continue;
        }
        person.feet = other.pose->position;
        person.yaw_degrees = static_cast<float>(other.pose->gaze.yaw_degrees());
        if (player_kind_) {
            add(*player_kind_, animator_of(player_animators_, other.info.id), {*other.pose, other.speed},
                (*items_)[other.held])
                .outfit = other.info.outfit;
        }
    }
}

void EntityVisuals::add_entities(const FrameSnapshot& snapshot) {
    for (const ShownEntity& shown : snapshot.entities) {
        const EntityState& state = shown.state;
        const BodyShape& shape = (*kinds_)[state.kind].shape;
        const double distance = glm::distance(state.pose.position, snapshot.camera.position);
        if (distance < std::max(shape.height, 2 * shape.half_width) * visible_sizes) {
            add_entity(shown);
        }
        if (!state.name_tag.empty() && !shown.dead_s && distance < creature_tag_blocks) {
            // A tag is drawn above a player's head.
            const glm::dvec3 feet = state.pose.position + glm::dvec3(0, shape.height - player_shape.height, 0);
            name_tags_.push_back({.name = state.name_tag, .feet = feet});
        }
    }
}

void EntityVisuals::add_entity(const ShownEntity& shown) {
    const EntityState& state = shown.state;
    const Activity activity{.pose = state.pose,
                            .speed = shown.speed,
                            .action = shown.dead_s ? std::string_view() : state.action.animation,
                            .action_loops = state.action.loops,
                            .action_s = shown.action_s,
                            .hurt_s = shown.hurt_s.value_or(Activity::never),
                            .dead_s = shown.dead_s.value_or(Activity::never)};
    DrawnEntity& drawn =
        add(state.kind, animator_of(entity_animators_, state.id), activity, (*items_)[state.items.item]);
    drawn.item_count = state.items.count;
    drawn.is_hurt = activity.hurt_s < flash_seconds;
    if (shown.dead_s && !model_of(drawn).find_animation("die")) {
        const double share = std::min(*shown.dead_s / topple_seconds, 1.0);
        drawn.roll_degrees = static_cast<float>(share * share * toppled_degrees);
        drawn.feet.y += share * share * (*kinds_)[state.kind].shape.half_width;
    }
}

ModelAssetPtr EntityVisuals::asset_of(KindId kind) const {
    const auto found = models_->find((*kinds_)[kind].name);
    return found == models_->end() ? nullptr : found->second;
}

const EntityModel& EntityVisuals::model_of(const DrawnEntity& entity) const {
    return entity.model ? entity.model->model : (*kinds_)[entity.kind].model;
}

Animator& EntityVisuals::animator_of(Animators& animators, uint64_t id) {
    Animated& animated = animators.try_emplace(id, Animated{Animator(id)}).first->second;
    animated.shown_at = now_;
    return animated.animator;
}

DrawnEntity& EntityVisuals::add(KindId kind, Animator& animator, const Activity& activity, const ItemType& item) {
    const ItemLook look{item.block, item.icon};
    Activity with_item = activity;
    with_item.holds_item = !look.empty();
    DrawnEntity& drawn =
        entities_.emplace_back(DrawnEntity{.kind = kind,
                                           .feet = activity.pose.position,
                                           .yaw_degrees = static_cast<float>(activity.pose.gaze.yaw_degrees()),
                                           .pitch_degrees = static_cast<float>(activity.pose.gaze.pitch_degrees()),
                                           .item = look,
                                           .model = asset_of(kind)});
    drawn.animations = animator.advance(model_of(drawn), with_item, elapsed_s_);
    return drawn;
}

void EntityVisuals::add_to(FrameInput& picture) const {
    picture.entities = entities_;
    picture.dig_bursts = bursts_;
    picture.signs = signs_;
    picture.hand = hand_;
}

} // namespace farvox::client
