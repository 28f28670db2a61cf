// Chooses and times the animations of one entity from what its body does.
#pragma once

#include "common/entity/model_pose.hpp"
#include "common/entity/pose.hpp"

#include <limits>

namespace farvox {

// The animations that play by themselves. Any other is an action, which a mod plays by name.
constexpr std::array<std::string_view, 14> automatic_animations{"idle", "walk", "run", "jump", "sneak", "swim", "fly",
                                                                "sit",  "ride", "lie", "hold", "swing", "hurt", "die"};

struct Activity {
    static constexpr double never = std::numeric_limits<double>::infinity();

    Pose pose;
    double speed = 0; // over the ground, in blocks a second
    bool holds_item = false;
    float swing = 0; // a stroke of the arm runs from 0 to 1

    std::string_view action;
    bool action_loops = false;
    double action_s = 0; // since it began

    double hurt_s = never; // since it was last hurt
    double dead_s = never; // since it died
};

// It plays those of the automatic animations that a model has, and the entity's action. Each fades in and out.
class Animator {
public:
    // Entities with different ids are out of step with each other.
    explicit Animator(EntityId id = no_entity);

    const PlayingAnimations& advance(const EntityModel& model, const Activity& activity, double seconds);

    // How far it is through the cycle of its walk or run, and how much of either shows.
    PlayingAnimation stride() const { return {0, static_cast<float>(stride_), static_cast<float>(stride_weight_)}; }

private:
    // The automatic animations in their order, and then all others.
    enum class Role : uint8_t {
        idle,
        walk,
        run,
        jump,
        sneak,
        swim,
        fly,
        sit,
        ride,
        lie,
        hold,
        swing,
        hurt,
        die,
        action
    };

    struct State {
        Role role = Role::action;
        double progress = 0;
        double weight = 0;
    };

    void adopt(const EntityModel& model);
    void advance_stride(const Activity& activity, double seconds);
    void advance(State& state, const Animation& animation, const Activity& activity, double seconds) const;
    bool is_looping(Role role, const Activity& activity) const;

    double head_start_;
    const EntityModel* model_ = nullptr; // of the frame before, only to notice another
    std::vector<State> states_;          // by animation
    std::optional<uint8_t> walk_;
    std::optional<uint8_t> run_;
    double stride_ = 0;
    double stride_weight_ = 0;
    double running_ = 0; // the run's share of that weight
    double airborne_s_ = 0;
    PlayingAnimations playing_;
};

} // namespace farvox
