#include "client/play/figures/entity_visuals.hpp"
#include "common/entity/look_options.hpp"

#include <glm/geometric.hpp>

#include <cmath>
#include <utility>

namespace farvox::client {
namespace {

constexpr double figure_margin = 0.3;

// Further away than this many times its size, an entity other than a player is a few pixels, and is left out.
constexpr double visible_sizes = 240;

constexpr double grow_seconds = 0.3;
constexpr double resize_seconds = 0.25;
constexpr double most_idle_speed = 0.2;

constexpr double creature_tag_blocks = 32;
constexpr double full_flutter_speed = 36;

// One that dies with no animation for it falls on its side in this time.
constexpr double topple_seconds = 0.4;
constexpr double toppled_degrees = 90;

// Entities' ids are their bearers of light. Those of players count down from here.
constexpr uint64_t own_bearer = UINT64_MAX;

// Of the cell that its eyes are in. Where that is inside a block, as an arrow's may be, of the cell above or below.
ThingLight light_on(Scene& scene, const glm::dvec3& feet, const BodyShape& shape) {
    PackedLight light = 0;
    for (const double height : {shape.eye_height, shape.eye_height + 0.5, shape.eye_height - 0.5}) {
        light = light != 0 ? light : scene.light_at(block_at(feet + glm::dvec3(0, height, 0)));
    }
    return {light};
}

float eased(double share) {
    return static_cast<float>(share * (2 - share));
}

Activity activity_of(const ShownEntity& shown) {
    const EntityState& state = shown.state;
    return {.pose = state.pose,
            .speed = shown.speed,
            .holds_item = state.items.item != no_item,
            .action = shown.dead_s ? std::string_view() : state.action.animation,
            .action_loops = state.action.loops,
            .action_s = shown.action_s,
            .hurt_s = shown.hurt_s.value_or(Activity::never),
            .dead_s = shown.dead_s.value_or(Activity::never)};
}

bool is_idle(const Activity& activity, const EntityModel& model) {
    const std::optional<uint8_t> action = model.find_animation(activity.action);
    const bool acts = action && (activity.action_loops || activity.action_s < model.animations[*action].length);
    return !acts && activity.speed < most_idle_speed && activity.dead_s == Activity::never;
}

const ShownPlayerAction* action_of(PlayerId player, const FrameSnapshot& snapshot) {
    const auto found = std::ranges::find(snapshot.player_actions, player, &ShownPlayerAction::player);
    return found == snapshot.player_actions.end() ? nullptr : &*found;
}

std::optional<Boater> boater_of(PlayerId player, const FrameSnapshot& snapshot) {
    const auto found = std::ranges::find(snapshot.boaters, player, &Boater::player);
    return found == snapshot.boaters.end() ? std::nullopt : std::optional(*found);
}

bool is_death(const ShownPlayerAction* action) {
    return action != nullptr && action->animation == "die";
}

// Players do not collide, and all start in one spot. From inside, a figure would only block the view.
bool surrounds(const DrawnEntity& figure, const glm::dvec3& camera) {
    const glm::dvec3 offset = camera - figure.feet;
    return std::hypot(offset.x, offset.z) < player_shape.half_width + figure_margin && offset.y > -figure_margin &&
           offset.y < player_shape.height + figure_margin;
}

} // namespace

EntityVisuals::EntityVisuals(std::string own_name, const Catalogue& catalogue)
    : own_name_(std::move(own_name)), items_(catalogue.items), blocks_(catalogue.blocks),
      kinds_(catalogue.entity_kinds), player_kind_(kinds_->find(player_kind_name)),
      drop_kind_(kinds_->find(drop_kind_name)) {}

void EntityVisuals::update(const FrameSnapshot& snapshot, const OwnPose& pose, std::span<const DigBurst> bursts,
                           const ModelsByKind& models, Scene& scene, TimePoint now) {
    models_ = &models;
    elapsed_s_ = to_seconds(now - std::exchange(now_, now));

    entities_.clear();
    wings_.clear();
    people_.clear();
    name_tags_.clear();
    light_sources_.clear();
    add_self(snapshot, pose, scene);
    add_players(snapshot);
    std::erase_if(entities_, [&](const DrawnEntity& figure) { return surrounds(figure, snapshot.camera.position); });
    entities_.insert(entities_.end(), wings_.begin(), wings_.end());
    add_entities(snapshot);
    add_vanishing();
    for (DrawnEntity& entity : entities_) {
        entity.light = light_on(scene, entity.feet, (*kinds_)[entity.kind].shape);
    }
    std::erase_if(figures_, [&](const auto& entry) { return entry.second.shown_at != now; });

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

    if (!player_kind_) {
        return;
    }

    PlayerFigure::State state{.activity = {.pose = Pose::of(body, Gaze::from_degrees(pose.look.x, pose.look.y)),
                                           .speed = std::hypot(body.velocity.x, body.velocity.z),
                                           .swing = pose.swing},
                              .outfit = pose.outfit,
                              .held = snapshot.item_use ? snapshot.item_use->item : items_->find(pose.held.name),
                              .raises_item = snapshot.item_use.has_value(),
                              .armour = snapshot.armour,
                              .glider = body.gliding ? snapshot.glider : no_item,
                              .air_velocity = body.velocity - glm::dvec3(0, body.lift, 0),
                              .boat = boater_of(snapshot.own_id, snapshot)};
    const ShownPlayerAction* action = action_of(snapshot.own_id, snapshot);
    state.action = is_death(action) ? nullptr : action; // they are at their spawn already
    state.activity.pose.position = snapshot.feet;
    if (snapshot.in_saddle) {
        state.activity.pose = *snapshot.in_saddle;
        state.activity.speed = 0;
    }
    DrawnEntity& drawn = add(*player_kind_);
    own_figure_.advance(state, model_of(drawn), *items_, elapsed_s_, drawn);
    note_light(own_bearer, drawn, body.eye_height());
    add_wing(own_figure_.wing(), state.activity.pose, pose.outfit, pose.perspective == Perspective::first_person);

    hand_.reset();
    if (pose.perspective == Perspective::first_person) {
        const bool is_steering = (body.gliding || (state.boat && state.boat->rowed_s)) && !state.raises_item;
        if (!body.lying && !is_steering && model_of(drawn).option(first_person_option) != 0) {
            drawn.light = light_on(scene, snapshot.feet, body.shape);
            hand_ = own_figure_.hand(drawn, model_of(drawn));
        }
        entities_.clear();
    }
}

void EntityVisuals::add_players(const FrameSnapshot& snapshot) {
    for (const OtherPlayer& other : snapshot.others) {
        Person& person = people_.emplace_back(Person{.name = other.info.name, .is_bot = other.info.is_bot});
        if (other.pose) {
            person.feet = other.pose->position;
            person.yaw_degrees = static_cast<float>(other.pose->gaze.yaw_degrees());
        }
        if (player_kind_) {
            add_player(other, snapshot);
        }
    }
}

// One who dies is at their spawn at once, and their figure stays behind to fall.
void EntityVisuals::add_player(const OtherPlayer& other, const FrameSnapshot& snapshot) {
    const ShownPlayerAction* action = action_of(other.info.id, snapshot);
    if (is_death(action) ? !figures_.contains(other.info.id) : !other.pose) {
        return;
    }
    Figure& kept = figures_.try_emplace(other.info.id, Figure{PlayerFigure(other.info.id)}).first->second;
    if (other.pose && !is_death(action)) {
        const ItemId glider = (*items_)[other.held].glider ? other.held : kept.figure.wing().glider();
        kept.state = {.activity = {*other.pose, other.speed},
                      .outfit = other.info.outfit,
                      .held = other.held,
                      .raises_item = other.uses_item,
                      .armour = other.info.armour,
                      .glider = other.pose->gliding ? glider : no_item,
                      .air_velocity = other.velocity,
                      .boat = boater_of(other.info.id, snapshot)};
    }
    kept.state.action = action;
    kept.shown_at = now_;
    DrawnEntity& drawn = add(*player_kind_);
    kept.figure.advance(kept.state, model_of(drawn), *items_, elapsed_s_, drawn);
    note_light(own_bearer - 1 - other.info.id, drawn, player_shape.eye_height);
    add_wing(kept.figure.wing(), kept.state.activity.pose, other.info.outfit, false);
}

void EntityVisuals::add_wing(const Wing& wing, const Pose& pilot, const Outfit& outfit, bool is_first_person) {
    const WingLook& look = (*items_)[wing.glider()].wing;
    const std::optional<KindId> kind = wing.spread() > 0 ? kinds_->find(look.kind) : std::nullopt;
    if (!kind) {
        return;
    }
    DrawnEntity& drawn = wings_.emplace_back(drawn_as(*kind));
    const EntityModel& model = model_of(drawn);
    drawn.feet = pilot.position + glm::dvec3(0, player_shape.eye_height, 0);
    drawn.yaw_degrees = static_cast<float>(pilot.gaze.yaw_degrees());
    wing.tilt(drawn, 0);
    drawn.coat = model.find_coat(look.coat).value_or(0);
    drawn.outfit = outfit;
    drawn.options = model.usual_options | (is_first_person ? model.option(first_person_option) : 0);

    const auto play = [&](size_t place, std::string_view name, double progress, double weight) {
        if (const std::optional<uint8_t> animation = model.find_animation(name)) {
            drawn.animations[place] = {*animation, static_cast<float>(progress), static_cast<float>(weight)};
        }
    };
    play(0, "fold", 0, 1 - eased(wing.spread()));
    play(1, "fly", std::fmod(to_seconds(now_.time_since_epoch()), 1), std::min(wing.speed() / full_flutter_speed, 1.0));
}

void EntityVisuals::add_entities(const FrameSnapshot& snapshot) {
    for (const ShownEntity& shown : snapshot.entities) {
        const EntityState& state = shown.state;
        const BodyShape& shape = (*kinds_)[state.kind].shape;
        const double distance = glm::distance(state.pose.position, snapshot.camera.position);
        const double size = std::max(shape.height, 2 * shape.half_width) * state.look.scale;
        if (const bool is_in_range = distance < size * visible_sizes; is_in_range || animated_.contains(state.id)) {
            add_entity(shown, snapshot, is_in_range);
        }
        if (!state.name_tag.empty() && !shown.dead_s && distance < creature_tag_blocks) {
            // A tag is drawn above a player's head.
            const double rise = shape.height * state.look.scale - player_shape.height;
            name_tags_.push_back({.name = state.name_tag, .feet = state.pose.position + glm::dvec3(0, rise, 0)});
        }
    }
}

void EntityVisuals::add_entity(const ShownEntity& shown, const FrameSnapshot& snapshot, bool is_in_range) {
    const EntityState& state = shown.state;
    const BodyShape& shape = (*kinds_)[state.kind].shape;
    const Activity activity = activity_of(shown);
    DrawnEntity& drawn = add(state.kind);
    const EntityModel& model = model_of(drawn);

    // Drops and shots are there at once.
    const bool is_alive = state.health > 0 || shown.dead_s;
    const auto found = animated_.find(state.id);
    Animated& animated =
        (found != animated_.end() ? found
                                  : animated_
                                        .emplace(state.id, Animated{Animator(state.id), HeadTurn(state.id),
                                                                    is_alive ? 0.0 : 1.0, state.look.scale})
                                        .first)
            ->second;
    animated.presence =
        std::clamp(animated.presence + (is_in_range ? elapsed_s_ : -elapsed_s_) / grow_seconds, 0.0, 1.0);
    animated.size = std::lerp(animated.size, state.look.scale, 1 - std::exp(-elapsed_s_ / resize_seconds));
    animated.shown_at = animated.presence > 0 || is_in_range ? now_ : animated.shown_at;

    HeadTurn::Focus focus{state.pose.gaze, shown.dead_s ? std::nullopt : eyes_of(state.watched, snapshot),
                          is_alive && is_idle(activity, model)};
    if (focus.watched) {
        *focus.watched -= state.pose.position + glm::dvec3(0, shape.eye_height * animated.size, 0);
    }
    drawn.feet = state.pose.position;
    drawn.yaw_degrees = static_cast<float>(state.pose.gaze.yaw_degrees());
    drawn.posture = {animated.head.advance(focus, elapsed_s_) + glm::vec2(0, state.pose.gaze.pitch_degrees()),
                     static_cast<float>(animated.size)};
    drawn.scale = drawn.posture.size * eased(animated.presence);
    drawn.animations = animated.animator.advance(model, activity, elapsed_s_);
    drawn.item = look_of((*items_)[state.items.item]);
    drawn.item_count = state.items.count;
    drawn.is_hurt = activity.hurt_s < hurt_flash_seconds;
    drawn.coat = model.find_coat(state.look.coat).value_or(0);
    drawn.options = options_of(state.look, model);
    if (shown.dead_s && !model.find_animation("die")) {
        const double share = std::min(*shown.dead_s / topple_seconds, 1.0);
        drawn.roll_degrees = static_cast<float>(share * share * toppled_degrees);
        drawn.feet.y += share * share * shape.half_width * animated.size;
    }
    if (state.kind != drop_kind_) {
        note_light(state.id, drawn, shape.eye_height);
    }
    animated.last = drawn;
    animated.last.scale = is_alive ? drawn.scale : 0;
}

// A creature that the server no longer tells of shrinks away where it was last seen.
void EntityVisuals::add_vanishing() {
    for (auto entry = animated_.begin(); entry != animated_.end();) {
        Animated& animated = entry->second;
        const bool is_gone = animated.shown_at != now_;
        animated.presence -= is_gone ? elapsed_s_ / grow_seconds : 0;
        if (is_gone && (animated.presence <= 0 || animated.last.scale == 0)) {
            entry = animated_.erase(entry);
            continue;
        }
        if (is_gone) {
            // Its kind's model may have arrived since, and the pose is then not of that one.
            DrawnEntity& drawn = add(animated.last.kind);
            drawn = drawn.model == animated.last.model ? animated.last : drawn;
            drawn.feet = animated.last.feet;
            drawn.scale = animated.last.posture.size * eased(animated.presence);
        }
        ++entry;
    }
}

// The light is at the height of the eyes, which are in no wall.
void EntityVisuals::note_light(uint64_t bearer, const DrawnEntity& entity, double height) {
    if (const Rgb levels = (*blocks_)[entity.item.state].light; levels != Rgb{}) {
        light_sources_.push_back({bearer, entity.feet + glm::dvec3(0, height, 0), levels});
    }
}

void EntityVisuals::light_up(const ColumnMap& columns, const glm::dvec3& camera) {
    held_lights_.update(light_sources_, camera, columns, *blocks_, now_);
}

// Nothing if this game does not see them.
std::optional<glm::dvec3> EntityVisuals::eyes_of(const Watched& watched, const FrameSnapshot& snapshot) const {
    if (watched.player) {
        const auto other = std::ranges::find(snapshot.others, *watched.player,
                                             [](const OtherPlayer& player) { return player.info.id; });
        const glm::dvec3 eyes(0, player_shape.eye_height, 0);
        if (watched.player == snapshot.own_id) {
            return snapshot.feet + eyes;
        }
        return other != snapshot.others.end() && other->pose ? std::optional(other->pose->position + eyes)
                                                             : std::nullopt;
    }
    const auto found = animated_.find(watched.entity);
    if (found == animated_.end()) {
        return std::nullopt;
    }
    const DrawnEntity& seen = found->second.last;
    return seen.feet + glm::dvec3(0, (*kinds_)[seen.kind].shape.eye_height * seen.posture.size, 0);
}

DrawnEntity EntityVisuals::drawn_as(KindId kind) const {
    const auto asset = models_->find((*kinds_)[kind].name);
    return {.kind = kind, .model = asset == models_->end() ? nullptr : asset->second};
}

const EntityModel& EntityVisuals::model_of(const DrawnEntity& entity) const {
    return entity.model ? entity.model->model : (*kinds_)[entity.kind].model;
}

void EntityVisuals::add_to(FrameInput& picture) const {
    picture.entities = entities_;
    picture.lights = held_lights_.lights();
    picture.dig_bursts = bursts_;
    picture.signs = signs_;
    picture.hand = hand_;
}

} // namespace farvox::client
