// The player's side of a fight: aiming and timing blows, holding an item up, and what the HUD shows of it all.
#pragma once

#include "client/core/client.hpp"
#include "client/play/effects/world_sounds.hpp"

namespace farvox::client {

// A creature, or else a player.
struct AimedBody {
    EntityId entity = no_entity;
    PlayerId player = 0;
};

// What a blow would land on. Players count only where they may be fought. A weapon reaches through plants.
std::optional<AimedBody> body_in_reach(const Client& client, Gaze gaze, TimePoint now);

struct CombatView {
    struct Mark {
        message::HitLanded::Result result = message::HitLanded::Result::hurt;
        float age_s = 0;
    };
    struct Wound {
        glm::dvec3 from{0};
        float age_s = 0;
    };

    static constexpr float mark_shown_s = 0.35F;
    static constexpr float wound_shown_s = 1.2F;

    float readiness = 1; // of the next blow, from 0 to 1
    bool has_target = false;
    std::optional<float> charge; // of what is drawn, from 0 to 1
    bool blocks = false;
    std::optional<Mark> mark;
    std::vector<Wound> wounds;
};

class Combat {
public:
    explicit Combat(WorldSounds& sounds) : sounds_(sounds) {}

    // The dig button. False if there is no body to strike at. A click just before the weapon is ready waits for it.
    bool strike(Client& client, Gaze gaze, TimePoint now);

    // A stroke at nothing.
    void miss(const Client& client);

    // The place button, with an item that has a use, or with a weapon and a shield in the hotbar.
    void use_item(Client& client, Slot slot, ItemId item, Gaze gaze, TimePoint now);
    static std::optional<Slot> shield_beside(const Client& client, const ItemType& held);

    // Each frame. The button is `lost` to a screen, where otherwise its coming up lets fly.
    enum class Button : uint8_t { down, up, lost };
    void update(Client& client, Button place, Gaze gaze, TimePoint now);
    void notice(const ClientEvent& event);

    TimePoint struck_at() const { return struck_at_; }
    const CombatView& view() const { return view_; }

private:
    void age(Duration passed);

    WorldSounds& sounds_;
    TimePoint struck_at_;
    TimePoint wants_blow_until_;
    TimePoint updated_at_;
    bool lowered_to_strike_ = false; // the shield goes up again if its button is still down
    CombatView view_;
};

} // namespace farvox::client
