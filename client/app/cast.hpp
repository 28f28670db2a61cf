// Everything in the picture but terrain, animated and lit: players, the held block, chips and the text of signs.
#pragma once

#include "client/app/figures.hpp"
#include "client/app/moment.hpp"

namespace farvox {

class Cast {
public:
    struct OwnPose {
        glm::dvec2 look{0}; // yaw and pitch, in degrees
        Vantage vantage = Vantage::eyes;
        StateId held = air;
        float swing = 0;
    };

    explicit Cast(std::string own_name) : own_name_(std::move(own_name)) {}

    // The signs refer to the text in `moment`.
    void update(const Moment& moment, const OwnPose& pose, std::span<const DigBurst> bursts, Scene& scene,
                TimePoint now);

    std::span<const Figure> figures() const { return figures_; }
    std::span<const DigBurst> bursts() const { return bursts_; }
    std::span<const SignText> signs() const { return signs_; }
    const std::optional<HeldBlock>& held() const { return held_; }
    std::span<const ui::Person> people() const { return people_; }

private:
    void add_self(const Moment& moment, const OwnPose& pose, Scene& scene);
    void list_people(const Moment& moment, const OwnPose& pose);

    std::string own_name_;
    std::optional<TimePoint> updated_at_;
    Gait own_gait_;
    Figures others_;

    std::vector<Figure> figures_;
    std::vector<DigBurst> bursts_;
    std::vector<SignText> signs_;
    std::optional<HeldBlock> held_;
    std::vector<ui::Person> people_;
};

} // namespace farvox
