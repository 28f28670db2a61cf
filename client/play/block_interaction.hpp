// The player's hands: digging, placing and using, repeated while a button is held, with the arm's swing and the chips.
#pragma once

#include "client/core/client.hpp"
#include "client/input/input_queue.hpp"
#include "client/play/combat.hpp"
#include "client/play/effects/world_sounds.hpp"
#include "client/render/frame_input.hpp"
#include "common/sim/raycast.hpp"

namespace farvox::client {

glm::dvec3 eye_of(const Client& client, TimePoint now);

// The block under the crosshair.
std::optional<RayHit> aimed_block(const Client& client, Gaze gaze, TimePoint now);

// The creature under the crosshair, unless a block is in front of it.
std::optional<EntityId> aimed_entity(const Client& client, Gaze gaze, TimePoint now);

class BlockInteraction {
public:
    struct Intent {
        Gaze gaze;
        const ItemType& held;
        Slot slot = 0;
        bool sneaking = false; // builds against a door, chest or sign instead of using it
        int turn = 0;          // how often the player has turned the block

        // Whether a click on that block places what is held, and does not use the block or eat.
        bool places_against(const BlockState& target) const {
            return held.block != air && held.use == ItemUse::none && held.heals == 0 &&
                   (sneaking || !(target.holds_text || target.is_usable()));
        }
    };

    // What a click calls for beyond the world itself.
    struct FollowUp {
        std::optional<BlockPos> sign_to_write;
        bool opens_recipes = false;
    };

    explicit BlockInteraction(WorldSounds& sounds) : sounds_(sounds), combat_(sounds) {}

    void dig(Client& client, const Intent& intent, TimePoint now);

    // Uses the creature or the block that is aimed at, or else uses, eats or places what is held.
    FollowUp use(Client& client, const Intent& intent, TimePoint now);

    // Goes on with what a held button began, and ages the chips. `keys` is null while a tool has the buttons.
    void update(Client& client, const InputQueue* keys, const Intent& intent, TimePoint now);

    // From 0 to 1 during the arm's stroke, and 0 at rest.
    float swing(TimePoint now) const;

    Combat& combat() { return combat_; }
    const Combat& combat() const { return combat_; }
    std::span<const DigBurst> bursts() const { return bursts_; }
    std::span<const Crack> cracks() const { return {&crack_, is_cracking_ ? 1U : 0U}; }

private:
    std::optional<BlockPos> place(Client& client, const RayHit& hit, const Intent& intent, TimePoint now);
    void follow_crack(Client& client, bool still_digging, const Intent& intent, TimePoint now);
    void burst(const Client& client, BlockPos pos, StateId state);
    void sound(const Client& client, SoundEvent::Kind kind, BlockPos pos, StateId state);

    WorldSounds& sounds_;
    Combat combat_;
    TimePoint acted_at_;
    TimePoint updated_at_;
    bool is_placing_ = false;
    bool is_fighting_ = false; // the dig button has met a body, and digs nothing until it is let go
    std::vector<DigBurst> bursts_;

    // In survival, the block that is being dug.
    Crack crack_;
    bool is_cracking_ = false;
};

} // namespace farvox::client
