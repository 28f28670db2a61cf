// Everything in the picture but terrain, animated and lit: players, what they hold and drop, chips, and signs' text.
#pragma once

#include "client/play/frame_snapshot.hpp"
#include "client/play/person.hpp"
#include "client/scene/scene.hpp"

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

    EntityVisuals(std::string own_name, ItemBookPtr items) : own_name_(std::move(own_name)), items_(std::move(items)) {}

    // The signs and the people refer to text in `snapshot`.
    void update(const FrameSnapshot& snapshot, const OwnPose& pose, std::span<const DigBurst> bursts, Scene& scene,
                TimePoint now);

    void add_to(FrameInput& picture) const;
    std::span<const Person> people() const { return people_; }

private:
    // The swing of a figure's limbs, and how far it stoops.
    struct Gait {
        float phase = 0;
        float amount = 0;
        float crouch = 0;

        void advance(double blocks_per_second, bool sneaking, double seconds);
    };

    void add_others(const FrameSnapshot& snapshot, double seconds);
    void add_self(const FrameSnapshot& snapshot, const OwnPose& pose, Scene& scene, double seconds);
    void move_drops(const FrameSnapshot& snapshot, Scene& scene, double seconds);

    std::string own_name_;
    ItemBookPtr items_;
    std::optional<TimePoint> updated_at_;
    Gait own_gait_;
    std::map<PlayerId, Gait> gaits_;
    std::map<uint32_t, DroppedItem> drops_by_id_;

    std::vector<Figure> figures_;
    std::vector<DroppedItem> drops_;
    std::vector<DigBurst> bursts_;
    std::vector<SignText> signs_;
    std::optional<HeldBlock> held_;
    std::vector<Person> people_;
};

} // namespace farvox::client
