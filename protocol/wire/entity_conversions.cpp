#include "protocol/wire/entity_conversions.hpp"

#include "common/asset/limits.hpp"
#include "common/entity/limits.hpp"

#include <glm/common.hpp>

namespace farvox::wire {
namespace {

constexpr double move_units_per_block = 128;
constexpr int move_angle_unit = 256;

// Tables may share their lists, so the bound on each list alone would let a small catalogue unpack to gigabytes.
constexpr size_t most_model_items = limits::catalogue_bytes / sizeof(fb::Triple);

fb::Vec3 write_point(const glm::dvec3& point) {
    return {point.x, point.y, point.z};
}

// Written so that NaN fails.
glm::dvec3 read_point(const fb::Vec3& wired, double radius, Checker& check) {
    check.require(std::abs(wired.x()) <= radius && std::abs(wired.y()) <= radius && std::abs(wired.z()) <= radius,
                  "a position is out of range");
    return {wired.x(), wired.y(), wired.z()};
}

// The verifier lets a list start at any multiple of 4, so it is copied as bytes.
std::vector<EntityId> read_ids(const flatbuffers::Vector<uint64_t>* wired, Checker& check) {
    std::vector<EntityId> ids;
    if (wired != nullptr && check.require(wired->size() <= limits::known_entities, "a list is too long")) {
        ids.resize(wired->size());
        std::ranges::copy_n(wired->Data(), std::ssize(ids) * ptrdiff_t{sizeof(EntityId)},
                            reinterpret_cast<uint8_t*>(ids.data()));
    }
    return ids;
}

std::vector<std::string> read_options(const flatbuffers::Vector<flatbuffers::Offset<flatbuffers::String>>* names,
                                      Checker& check) {
    return check.list(names, limits::model_options, [&](const flatbuffers::String& name) { return check.name(&name); });
}

EntityLook read_look(const fb::Entity& entity, Checker& check) {
    check.require(entity.scale() >= limits::least_look_scale && entity.scale() <= limits::most_look_scale,
                  "an entity's scale is out of range");
    return {entity.scale(), entity.show() != nullptr ? std::optional(read_options(entity.show(), check)) : std::nullopt,
            check.name(entity.coat())};
}

fb::Triple write_triple(const glm::vec3& triple) {
    return {triple.x, triple.y, triple.z};
}

flatbuffers::Offset<fb::ModelPart> write_part(Builder& builder, const ModelPart& part) {
    const auto name = builder.CreateSharedString(part.name);
    const auto boxes = write_tables(builder, part.boxes, [&](const ModelBox& box) {
        const fb::Triple low = write_triple(box.low);
        const fb::Triple high = write_triple(box.high);
        const fb::Rgb colour = to_wire(box.colour);
        return fb::CreateModelBox(builder, &low, &high, &colour, static_cast<fb::Dye>(box.dye), box.coat_colour,
                                  box.shade, static_cast<fb::Grain>(box.grain), box.glows,
                                  static_cast<uint8_t>(box.tapered), box.taper.x, box.taper.y);
    });
    const fb::Triple pivot = write_triple(part.pivot);
    const fb::Triple rotation = write_triple(part.rotation);
    return fb::CreateModelPart(builder, name, part.parent, &pivot, &rotation, part.scale.x, part.follows_pitch,
                               static_cast<fb::ItemForm>(part.holds), boxes, part.follows_yaw, part.young_scale,
                               part.needs, part.hidden_by);
}

flatbuffers::Offset<fb::Animation> write_animation(Builder& builder, const Animation& animation) {
    const auto name = builder.CreateSharedString(animation.name);
    const auto channels = write_tables(builder, animation.channels, [&](const AnimationChannel& channel) {
        const auto rotations = write_structs(builder, channel.rotations, write_triple);
        const auto offsets = write_structs(builder, channel.offsets, write_triple);
        const auto scales = channel.scales.empty() ? 0 : write_structs(builder, channel.scales, write_triple);
        const auto times = channel.times.empty() ? 0 : builder.CreateVector(channel.times);
        return fb::CreateAnimationChannel(builder, channel.part, channel.smooth, rotations, offsets, scales, times,
                                          channel.phase, channel.repeats);
    });
    return fb::CreateAnimation(builder, name, animation.length, channels, animation.pace);
}

class KindReader {
public:
    explicit KindReader(Checker& check) : check_(check) {}

    EntityKind read(const fb::EntityKind& wired) {
        const auto size = [&](float blocks) {
            check_.require(blocks >= 0 && blocks <= limits::entity_size_blocks, "a body's size is out of range");
            return double{blocks};
        };
        EntityKind kind{.name = check_.name(wired.name()),
                        .shape = {size(wired.width()) / 2, size(wired.height()), size(wired.eye_height()),
                                  size(wired.swim_depth())}};
        read_looks(wired, kind.model);
        size_t parts = 0;
        kind.model.parts = check_.list(wired.parts(), allowance(wired.parts(), limits::model_parts),
                                       [&](const fb::ModelPart& part) { return read(part, parts++); });
        kind.model.animations = check_.list(wired.animations(), allowance(wired.animations(), limits::model_animations),
                                            [&](const fb::Animation& animation) { return read(animation, parts); });
        return kind;
    }

private:
    size_t allowance(const auto* list, size_t most) {
        items_ += list->size();
        return items_ <= most_model_items ? most : 0;
    }

    // Written so that NaN fails.
    float read(float number, float least = -limits::model_number) {
        check_.require(number >= least && number <= limits::model_number, "a number in a model is out of range");
        return number;
    }

    glm::vec3 read(const fb::Triple& triple) { return {read(triple.x()), read(triple.y()), read(triple.z())}; }

    void read_looks(const fb::EntityKind& wired, EntityModel& model) {
        const auto read_coat = [&](const fb::Coat& coat) {
            return Coat{check_.name(coat.name()),
                        check_.structs(coat.colours(), limits::coat_colours,
                                       [](const fb::Rgb& colour) { return from_wire(colour); })};
        };
        if (wired.coats() != nullptr) {
            model.coats = check_.list(wired.coats(), allowance(wired.coats(), limits::model_coats), read_coat);
        }
        coat_colours_ = model.coats.empty() ? 0 : model.coats.front().colours.size();
        for (const Coat& coat : model.coats) {
            check_.require(coat.colours.size() == coat_colours_, "two coats differ in their number of colours");
        }
        if (wired.options() != nullptr) {
            model.options = check_.list(wired.options(), allowance(wired.options(), limits::model_options),
                                        [&](const flatbuffers::String& name) { return check_.name(&name); });
        }
        model.usual_options = wired.usual_options();
    }

    ModelBox read(const fb::ModelBox& box) {
        check_.require(box.coat_colour() <= coat_colours_, "a box has a colour that the coats lack");
        check_.require(box.tapered() < all_faces.size(), "a box tapers to a side that it lacks");
        return {read(*box.low()),
                read(*box.high()),
                from_wire(*box.colour()),
                known_or(box.dye(), Dye::none),
                box.coat_colour(),
                read(box.shade(), 0),
                known_or(box.grain(), Grain::none),
                box.glows(),
                static_cast<Face>(box.tapered()),
                {read(box.taper_first(), 0), read(box.taper_second(), 0)}};
    }

    ModelPart read(const fb::ModelPart& part, size_t place) {
        check_.require(part.parent() < place || part.parent() == ModelPart::no_parent, "a part precedes its parent");
        const auto read_box = [&](const fb::ModelBox& box) { return read(box); };
        return {.name = check_.name(part.name()),
                .parent = part.parent(),
                .pivot = read(*part.pivot()),
                .rotation = read(*part.rotation()),
                .scale = glm::vec3(read(part.scale(), 1 / limits::model_number)),
                .follows_pitch = read(part.follows_pitch()),
                .holds = known_or(part.holds(), ItemForm::none),
                .boxes = check_.list(part.boxes(), allowance(part.boxes(), limits::part_boxes), read_box),
                .follows_yaw = read(part.follows_yaw()),
                .young_scale = read(part.young_scale(), 0),
                .needs = part.needs(),
                .hidden_by = part.hidden_by()};
    }

    AnimationChannel read(const fb::AnimationChannel& wired, size_t parts) {
        const auto read_keys = [&](const auto* keys) {
            return keys == nullptr ? std::vector<glm::vec3>()
                                   : check_.structs(keys, allowance(keys, limits::channel_keyframes),
                                                    [&](const fb::Triple& key) { return read(key); });
        };
        check_.require(wired.part() < parts, "an animation moves an unknown part");
        AnimationChannel channel{wired.part(),
                                 wired.smooth(),
                                 read_keys(wired.rotations()),
                                 read_keys(wired.offsets()),
                                 read_keys(wired.scales()),
                                 {},
                                 read(wired.phase(), 0),
                                 wired.repeats()};
        if (const auto* times = wired.times();
            times != nullptr &&
            check_.require(times->size() <= allowance(times, limits::channel_keyframes), "a list is too long")) {
            for (const float time : *times) {
                check_.require(channel.times.empty() || time > channel.times.back(), "keyframes are out of order");
                channel.times.push_back(read(time, 0));
            }
        }
        return channel;
    }

    Animation read(const fb::Animation& animation, size_t parts) {
        return {.name = check_.name(animation.name()),
                .length = read(animation.length(), 1 / limits::model_number),
                .channels =
                    check_.list(animation.channels(), allowance(animation.channels(), limits::animation_channels),
                                [&](const fb::AnimationChannel& channel) { return read(channel, parts); }),
                .pace = read(animation.pace(), 1 / limits::model_number)};
    }

    Checker& check_;
    size_t items_ = 0;
    size_t coat_colours_ = 0; // of the kind that is being read
};

std::optional<Rider> read_rider(uint32_t player, const fb::Vec3* seat, bool in_boat, Checker& check) {
    if (seat == nullptr) {
        return std::nullopt;
    }
    return Rider{player, read_point(*seat, limits::entity_size_blocks, check), in_boat};
}

} // namespace

flatbuffers::Offset<fb::Entities> write_entities(Builder& builder, const message::Entities& entities) {
    const auto hidden = builder.CreateVector(entities.hidden);
    const auto shown = write_tables(builder, entities.shown, [&](const EntityState& entity) {
        const fb::Vec3 position = write_point(entity.pose.position);
        const auto name_tag = write_if_any(builder, entity.name_tag);
        const auto action = write_if_any(builder, entity.action.animation);
        const auto owner = write_if_any(builder, entity.owner);
        const auto coat = write_if_any(builder, entity.look.coat);
        const auto show = entity.look.show ? builder.CreateVectorOfStrings(*entity.look.show) : 0;
        const std::optional<uint32_t> player = entity.watched.player;
        const fb::Gaze gaze = to_wire(entity.pose.gaze);
        const fb::ItemStack items = to_wire(entity.items);
        const Rider rider = entity.rider.value_or(Rider());
        const fb::Vec3 seat = write_point(rider.seat);
        const Rider passenger = entity.passenger.value_or(Rider());
        const fb::Vec3 passenger_seat = write_point(passenger.seat);
        return fb::CreateEntity(builder, entity.id, entity.kind, &position, &gaze, write_stance(entity.pose),
                                entity.moving, &items, entity.health, name_tag, action, entity.action.began,
                                entity.action.loops, entity.look.scale, coat, show, entity.watched.entity,
                                player ? flatbuffers::Optional<uint32_t>(*player) : flatbuffers::nullopt, owner,
                                rider.player, entity.rider ? &seat : nullptr, passenger.player,
                                entity.passenger ? &passenger_seat : nullptr, rider.in_boat || passenger.in_boat);
    });
    const auto died = entities.died.empty() ? 0 : builder.CreateVector(entities.died);
    const auto write_action = [&](const PlayerAction& action) {
        return fb::CreatePlayerAction(builder, action.player, builder.CreateString(action.animation));
    };
    const auto actions =
        entities.player_actions.empty() ? 0 : write_tables(builder, entities.player_actions, write_action);
    return fb::CreateEntities(builder, entities.tick, hidden, shown, died, actions);
}

message::Entities read_entities(const fb::Entities& wired, Checker& check) {
    const auto read_entity = [&](const fb::Entity& entity) {
        const glm::dvec3 position = read_point(*entity.position(), limits::world_radius_blocks, check);
        return EntityState{
            entity.id(),
            entity.kind(),
            with_stance(Pose{position, from_wire(*entity.gaze())}, entity.stance()),
            entity.moving(),
            from_wire(*entity.items()),
            entity.health(),
            check.name(entity.name_tag()),
            {check.name(entity.action()), entity.action_tick(), entity.action_loops()},
            read_look(entity, check),
            {entity.watched_entity(), entity.watched_player() ? std::optional(*entity.watched_player()) : std::nullopt},
            check.name(entity.owner()),
            read_rider(entity.rider(), entity.seat(), entity.is_boat(), check),
            read_rider(entity.passenger(), entity.passenger_seat(), entity.is_boat(), check)};
    };
    const auto read_action = [&](const fb::PlayerAction& action) {
        return PlayerAction{action.player(), check.name(action.animation())};
    };
    return {wired.tick(), read_ids(wired.hidden(), check),
            check.list(wired.shown(), limits::entities_per_message, read_entity), read_ids(wired.died(), check),
            wired.player_actions() == nullptr
                ? std::vector<PlayerAction>()
                : check.list(wired.player_actions(), limits::entities_per_message, read_action)};
}

flatbuffers::Offset<fb::Ride> write_ride(Builder& builder, const message::Ride& ride) {
    const auto& [shape, able, is_passenger] = ride.mount;
    const auto hull =
        able.hull ? fb::CreateHull(builder, able.hull->speed, able.hull->sprint_speed, able.hull->turn) : 0;
    return fb::CreateRide(builder, ride.entity, shape.half_width, shape.height, shape.eye_height, shape.swim_depth,
                          able.floats, able.walk_speed, able.sprint_speed, able.swim_speed, able.jump_speed,
                          able.step_height, able.ground_grip, able.air_grip, hull, is_passenger);
}

message::Ride read_ride(const fb::Ride& wired, Checker& check) {
    const auto up_to = [&](double most, double value) {
        return check.require(value >= 0 && value <= most, "a mount's body is out of range") ? value : 0;
    };
    constexpr double size = 2.0 * limits::entity_size_blocks;
    constexpr double speed = UINT8_MAX;
    std::optional<Hull> hull;
    if (const fb::Hull* figures = wired.hull()) {
        hull = Hull{static_cast<float>(up_to(speed, figures->speed())),
                    static_cast<float>(up_to(speed, figures->sprint_speed())),
                    static_cast<float>(up_to(limits::vehicle_turn, figures->turn()))};
    }
    return {wired.entity(),
            {{up_to(size, wired.half_width()), up_to(size, wired.height()), up_to(size, wired.eye_height()),
              up_to(size, wired.swim_depth())},
             {.may_fly = false,
              .may_climb = false,
              .floats = wired.floats(),
              .walk_speed = up_to(speed, wired.walk_speed()),
              .sprint_speed = up_to(speed, wired.sprint_speed()),
              .swim_speed = up_to(speed, wired.swim_speed()),
              .jump_speed = up_to(speed, wired.jump_speed()),
              .step_height = up_to(size, wired.step_height()),
              .ground_grip = up_to(1, wired.ground_grip()),
              .air_grip = up_to(1, wired.air_grip()),
              .hull = hull},
             wired.is_passenger()}};
}

flatbuffers::Offset<fb::PlaySound> write_sound(Builder& builder, const message::PlaySound& sound) {
    const fb::Vec3 position = write_point(sound.position.value_or(glm::dvec3(0)));
    return fb::CreatePlaySound(builder, builder.CreateString(sound.name), sound.position ? &position : nullptr,
                               sound.volume, sound.pitch);
}

message::PlaySound read_sound(const fb::PlaySound& wired, Checker& check) {
    message::PlaySound sound{.name = check.name(wired.name()), .volume = wired.volume(), .pitch = wired.pitch()};
    check.require(sound.volume >= 0 && sound.volume <= 1 && sound.pitch >= limits::lowest_pitch &&
                      sound.pitch <= limits::highest_pitch,
                  "a sound's volume or pitch is out of range");
    if (wired.position() != nullptr) {
        sound.position = read_point(*wired.position(), limits::world_radius_blocks, check);
    }
    return sound;
}

flatbuffers::Offset<fb::EmitParticles> write_particles(Builder& builder, const message::EmitParticles& burst) {
    const fb::Vec3 position = write_point(burst.position);
    const fb::Vec3 velocity = write_point(burst.velocity);
    return fb::CreateEmitParticles(builder, builder.CreateString(burst.name), &position, burst.count, &velocity);
}

message::EmitParticles read_particles(const fb::EmitParticles& wired, Checker& check) {
    check.require(wired.count() <= limits::particles_per_burst, "a burst has too many particles");
    const glm::dvec3 velocity = read_point(*wired.velocity(), limits::particle_reach_blocks, check);
    return {check.name(wired.name()), read_point(*wired.position(), limits::world_radius_blocks, check), wired.count(),
            glm::clamp<3, double>(velocity, -limits::particle_reach_blocks, limits::particle_reach_blocks)};
}

flatbuffers::Offset<fb::EntityMoves> write_moves(Builder& builder, const message::EntityMoves& moves) {
    const auto wired = write_structs(builder, moves.moves, [&](const EntityMove& move) {
        const glm::dvec3 units = glm::round((move.pose.position - corner_of(moves.origin)) * move_units_per_block);
        FARVOX_ASSERT(units == glm::clamp(units, double{INT16_MIN}, double{INT16_MAX}));
        return fb::EntityMove(move.id, static_cast<int16_t>(units.x), static_cast<int16_t>(units.y),
                              static_cast<int16_t>(units.z),
                              static_cast<uint8_t>((move.pose.gaze.yaw + move_angle_unit / 2) / move_angle_unit),
                              static_cast<int8_t>(move.pose.gaze.pitch / move_angle_unit));
    });
    uint8_t* first = nullptr;
    const auto stances = builder.CreateUninitializedVector(moves.moves.size(), &first);
    std::ranges::transform(moves.moves, first,
                           [](const EntityMove& move) { return static_cast<uint8_t>(write_stance(move.pose)); });
    const fb::BlockPos origin = to_wire(moves.origin);
    return fb::CreateEntityMoves(builder, moves.tick, &origin, wired, stances);
}

message::EntityMoves read_moves(const fb::EntityMoves& wired, Checker& check) {
    const BlockPos origin = from_wire(*wired.origin());
    check.require(in_world(origin), "a block is outside the world");
    const bool has_stances = check.require(wired.stances()->size() == wired.moves()->size(), "a move has no stance");

    flatbuffers::uoffset_t place = 0;
    const auto read_move = [&](const fb::EntityMove& move) {
        const fb::Gaze gaze(static_cast<uint16_t>(move.yaw() * move_angle_unit),
                            static_cast<int16_t>(move.pitch() * move_angle_unit));
        const Pose pose{corner_of(origin) + glm::dvec3(move.x(), move.y(), move.z()) / move_units_per_block,
                        from_wire(gaze)};
        return EntityMove{move.id(), with_stance(pose, static_cast<fb::Stance>(wired.stances()->Get(place++)))};
    };
    return {wired.tick(), origin, check.structs(wired.moves(), has_stances ? limits::moves_per_message : 0, read_move)};
}

flatbuffers::Offset<fb::EntityKind> write_kind(Builder& builder, const EntityKind& kind) {
    const auto name = builder.CreateSharedString(kind.name);
    const auto parts =
        write_tables(builder, kind.model.parts, [&](const ModelPart& part) { return write_part(builder, part); });
    const auto animations = write_tables(builder, kind.model.animations, [&](const Animation& animation) {
        return write_animation(builder, animation);
    });
    const auto coats = write_tables(builder, kind.model.coats, [&](const Coat& coat) {
        const auto colours = write_structs(builder, coat.colours, [](Rgb colour) { return to_wire(colour); });
        return fb::CreateCoat(builder, builder.CreateSharedString(coat.name), colours);
    });
    const auto options = builder.CreateVectorOfStrings(kind.model.options);
    const BodyShape& shape = kind.shape;
    return fb::CreateEntityKind(builder, name, static_cast<float>(2 * shape.half_width),
                                static_cast<float>(shape.height), static_cast<float>(shape.eye_height),
                                static_cast<float>(shape.swim_depth), parts, animations, coats, options,
                                kind.model.usual_options);
}

EntityKindsPtr read_kinds(const fb::Catalogue& root, Checker& check) {
    if (root.entity_kinds() == nullptr) {
        return std::make_shared<const EntityKinds>();
    }
    KindReader reader(check);
    return std::make_shared<const EntityKinds>(check.list(
        root.entity_kinds(), limits::entity_kinds, [&](const fb::EntityKind& kind) { return reader.read(kind); }));
}

} // namespace farvox::wire
