// One player's figure: how its body follows the gaze, what its arms do, and what it holds and wears.
#pragma once

#include "client/play/figures/wing.hpp"
#include "client/play/frame_snapshot.hpp"
#include "client/render/frame_input.hpp"
#include "common/entity/animator.hpp"
#include "common/sim/items/equipment.hpp"

namespace farvox::client {

constexpr double hurt_flash_seconds = 0.25;

class PlayerFigure {
public:
    struct State {
        Activity activity;
        Outfit outfit;
        ItemId held = no_item;
        bool raises_item = false;
        ArmourItems armour{};
        const ShownPlayerAction* action = nullptr;
        ItemId glider = no_item;    // that is open
        glm::dvec3 air_velocity{0}; // under it
        std::optional<Boater> boat{};
    };

    explicit PlayerFigure(EntityId id = no_entity) : animator_(id) {}

    // Poses and dresses `drawn`, whose kind and model are set.
    void advance(const State& state, const EntityModel& model, const ItemBook& items, double seconds,
                 DrawnEntity& drawn);

    // The same figure from its own eyes, after `advance`.
    FirstPersonHand hand(DrawnEntity drawn, const EntityModel& model) const;

    const Wing& wing() const { return wing_; }

private:
    void turn_body(const Activity& activity, double seconds);
    void change_item(ItemId wanted, bool is_eating, double seconds);
    Activity with_arms(const State& state, const ItemType& held, const EntityModel& model, double seconds);

    Animator animator_;
    Wing wing_;
    std::optional<glm::dvec2> gaze_degrees_; // of the frame before
    double body_yaw_degrees_ = 0;
    glm::dvec2 lag_degrees_{0}; // of the hand behind the gaze

    ItemId held_ = no_item;
    double lowered_ = 0; // from 0 to 1, while one item is put away and the next comes out
    float swing_ = 0;    // of the frame before
    double stroke_s_ = Activity::never;
    double raised_s_ = 0;
};

} // namespace farvox::client
