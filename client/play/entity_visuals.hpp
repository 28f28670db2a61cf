// Everything in the picture but terrain, animated and lit: players and other entities, chips, and signs' text.
#pragma once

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

    void add_to(FrameInput& picture) const;
    std::span<const Person> people() const { return people_; }
    std::span<const Person> name_tags() const { return name_tags_; } // of creatures

private:
    struct Animated {
        Animator animator;
        TimePoint shown_at;
    };

    using Animators = std::unordered_map<uint64_t, Animated>;

    void add_self(const FrameSnapshot& snapshot, const OwnPose& pose, Scene& scene);
    void add_players(const FrameSnapshot& snapshot);
    void add_entities(const FrameSnapshot& snapshot);
    void add_entity(const ShownEntity& shown);
    ModelAssetPtr asset_of(KindId kind) const;
    const EntityModel& model_of(const DrawnEntity& entity) const;
    Animator& animator_of(Animators& animators, uint64_t id);
    DrawnEntity& add(KindId kind, Animator& animator, const Activity& activity, const ItemType& item);

    std::string own_name_;
    ItemBookPtr items_;
    EntityKindsPtr kinds_;
    const ModelsByKind* models_ = nullptr; // during an update
    std::optional<KindId> player_kind_;    // nothing on a server that sends no models
    TimePoint now_;
    double elapsed_s_ = 0; // since the frame before

    Animator own_animator_;
    Animators player_animators_;
    Animators entity_animators_;

    std::vector<DrawnEntity> entities_;
    std::vector<DigBurst> bursts_;
    std::vector<SignText> signs_;
    std::optional<FirstPersonHand> hand_;
    std::vector<Person> people_;
    std::vector<Person> name_tags_;
};

} // namespace farvox::client
