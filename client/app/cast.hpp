// Everything in the picture but terrain, animated and lit: players, what they hold and drop, chips, and signs' text.
#pragma once

#include "client/app/moment.hpp"

namespace farvox::client {

class Cast {
public:
    struct OwnPose {
        glm::dvec2 look{0}; // yaw and pitch, in degrees
        Vantage vantage = Vantage::eyes;
        const ItemType& held;
        Outfit outfit;
        float swing = 0;
    };

    Cast(std::string own_name, ItemBookPtr items) : own_name_(std::move(own_name)), items_(std::move(items)) {}

    // The signs and the people refer to text in `moment`.
    void update(const Moment& moment, const OwnPose& pose, std::span<const DigBurst> bursts, Scene& scene,
                TimePoint now);

    void add_to(FrameInput& picture) const;
    std::span<const ui::Person> people() const { return people_; }

private:
    // The swing of a figure's limbs, and how far it stoops.
    struct Gait {
        float phase = 0;
        float amount = 0;
        float crouch = 0;

        void advance(double blocks_per_second, bool sneaking, double seconds);
    };

    void add_others(const Moment& moment, double seconds);
    void add_self(const Moment& moment, const OwnPose& pose, Scene& scene, double seconds);
    void move_drops(const Moment& moment, Scene& scene, double seconds);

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
    std::vector<ui::Person> people_;
};

} // namespace farvox::client
