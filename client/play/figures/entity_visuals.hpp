// Everything in the picture but terrain, animated and lit: players and other entities, chips, and signs' text.
#pragma once

#include "client/play/figures/head_turn.hpp"
#include "client/play/figures/held_lights.hpp"
#include "client/play/figures/player_figure.hpp"
#include "client/play/frame_snapshot.hpp"
#include "client/play/person.hpp"
#include "client/play/world_assets.hpp"
#include "client/scene/scene.hpp"
#include "common/entity/animator.hpp"

#include <unordered_map>

namespace farvox::client {

class EntityVisuals {
public:
    struct OwnPose {
        glm::dvec2 look{0}; // yaw and pitch, in degrees
        Perspective perspective = Perspective::first_person;
        const ItemType& held;
        Outfit outfit;
        float swing = 0;
    };

    EntityVisuals(std::string own_name, const Catalogue& catalogue);

    // The signs and the people refer to text in `snapshot`.
    void update(const FrameSnapshot& snapshot, const OwnPose& pose, std::span<const DigBurst> bursts,
                const ModelsByKind& models, Scene& scene, TimePoint now);

    // Comes after `update`.
    void light_up(const ColumnMap& columns, const glm::dvec3& camera);

    void add_to(FrameInput& picture) const;
    std::span<const Person> people() const { return people_; }
    std::span<const Person> name_tags() const { return name_tags_; } // of creatures
    const Wing& own_wing() const { return own_figure_.wing(); }

private:
    // What is kept of a player or an entity from one frame to the next.
    struct Figure {
        PlayerFigure figure;
        PlayerFigure::State state;
        TimePoint shown_at;
    };

    struct Animated {
        Animator animator;
        HeadTurn head;
        double presence = 0; // from 0 to 1: it grows in as it comes, and shrinks away as it goes
        double size = 0;     // eases towards its look's scale
        TimePoint shown_at;
        DrawnEntity last;
    };

    void add_self(const FrameSnapshot& snapshot, const OwnPose& pose, Scene& scene);
    void add_players(const FrameSnapshot& snapshot);
    void add_player(const OtherPlayer& other, const FrameSnapshot& snapshot);
    void add_wing(const Wing& wing, const Pose& pilot, const Outfit& outfit, bool is_first_person);
    void add_entities(const FrameSnapshot& snapshot);
    void add_entity(const ShownEntity& shown, const FrameSnapshot& snapshot, bool is_in_range);
    void add_vanishing();
    void note_light(uint64_t bearer, const DrawnEntity& entity, double height);
    std::optional<glm::dvec3> eyes_of(const Watched& watched, const FrameSnapshot& snapshot) const;
    DrawnEntity drawn_as(KindId kind) const;
    DrawnEntity& add(KindId kind) { return entities_.emplace_back(drawn_as(kind)); }
    const EntityModel& model_of(const DrawnEntity& entity) const;

    std::string own_name_;
    ItemBookPtr items_;
    std::shared_ptr<const BlockRegistry> blocks_;
    EntityKindsPtr kinds_;
    const ModelsByKind* models_ = nullptr; // during an update
    std::optional<KindId> player_kind_;    // nothing on a server that sends no models
    std::optional<KindId> drop_kind_;
    TimePoint now_;
    double elapsed_s_ = 0; // since the frame before

    PlayerFigure own_figure_;
    std::unordered_map<PlayerId, Figure> figures_;
    std::unordered_map<EntityId, Animated> animated_;
    std::vector<HeldLights::Source> light_sources_;
    HeldLights held_lights_;

    std::vector<DrawnEntity> entities_;
    std::vector<DrawnEntity> wings_; // until they join those
    std::vector<DigBurst> bursts_;
    std::vector<SignText> signs_;
    std::optional<FirstPersonHand> hand_;
    std::vector<Person> people_;
    std::vector<Person> name_tags_;
};

} // namespace farvox::client
