// One stay in a world: the player's controls, belongings and chat, and all that they see and hear, joined to the
// session. The screens read it and pass on what the player asks for; it knows nothing of them.
#pragma once

#include "client/play/block_interaction.hpp"
#include "client/play/building/builder.hpp"
#include "client/play/chat.hpp"
#include "client/play/effects/beam_visuals.hpp"
#include "client/play/effects/local_weather.hpp"
#include "client/play/effects/travel_effects.hpp"
#include "client/play/figures/entity_visuals.hpp"
#include "client/play/hints.hpp"
#include "client/play/items/player_inventory.hpp"
#include "client/play/load_progress.hpp"
#include "client/play/mod_forms.hpp"
#include "client/play/player_controller.hpp"
#include "client/play/spyglass.hpp"
#include "client/play/staff_view.hpp"
#include "client/play/terrain_view.hpp"
#include "client/play/wayfinder.hpp"
#include "client/play/world_assets.hpp"

namespace farvox::client {

struct GameplaySetup {
    std::optional<glm::dvec2> look; // yaw and pitch, in degrees; by default as the player left
    bool fly = false;
    bool is_unattended = false;
    bool is_local = false;
    Path blueprints; // the library's folder
    MapShelf maps;
    BoxExporter exporter;
};

// What the player is busy with in this frame.
struct Attention {
    bool on_world = true;  // no screen is open
    bool in_menu = false;  // or in its settings, where the world should wait
    bool mid_edit = false; // a setting is changing under a slider, and not yet worth sending
};

class Gameplay {
public:
    // The session must have joined, and must outlive this.
    Gameplay(const Services& services, Session& session, GameplaySetup setup);

    // A gameplay is built around one catalogue. When the server sends another, update() does nothing but note that.
    // The owner then takes what should last, destroys this one, makes a new one and has it resume.
    struct Handover {
        PlayerController controller;
        Perspective perspective = Perspective::first_person;
        Slot selected = 0;
        Chat::History chat;
        Hints hints;
        ToolState tools;
        std::unique_ptr<WorldAssets> assets;
    };
    bool is_outdated() const { return is_outdated_; }
    Handover hand_over();
    void resume(Handover handover);

    // Once a frame, in this order. Every picture must be drawn, since it carries the meshes that changed.
    BlockInteraction::FollowUp handle(const InputEvent& event, const InputQueue& keys, bool on_world, TimePoint now);
    void update(const InputQueue& keys, Attention attention, TimePoint real_now);
    FrameInput picture() const;
    SoundFrame take_sound();

    const GameplaySetup& setup() const { return setup_; }
    const Catalogue& catalogue() const { return catalogue_; }
    bool is_survival() const { return survival_; }
    LoadProgress progress() const;
    const FrameSnapshot& snapshot() const { return snapshot_; }
    std::span<const ClientEvent> events() const { return events_; } // of the last update
    const CombatView& combat() const { return interaction_.combat().view(); }
    const std::optional<FlightReadings>& flight() const { return travel_.flight(); }
    const TerrainView& terrain() const { return terrain_; }
    std::span<const Person> people() const { return entities_.people(); }
    std::span<const Person> creature_tags() const { return entities_.name_tags(); }
    std::optional<DownloadProgress> download() const { return assets_->download(); }

    // An admin may change them. A refusal becomes a notice.
    message::WorldRules rules() const { return session_.lock()->rules(); }
    bool is_admin() const { return session_.lock()->welcome().is_admin; }
    void ask_for(GameMode mode) { session_.lock()->command(fmt::format("mode {}", name_of(mode))); }
    void ask_for(Difficulty level) { session_.lock()->command(fmt::format("difficulty {}", name_of(level))); }

    // Of a local world.
    message::Sharing sharing() const { return session_.lock()->sharing(); }
    void share(const message::Share& wish) { session_.lock()->share(wish); }

    Wayfinder& wayfinder() { return wayfinder_; }
    const Spyglass& spyglass() const { return spyglass_; }

    ModForms& forms() { return forms_; }

    Chat& chat() { return chat_; }
    void show_hints(TimePoint now);

    PlayerInventory& inventory() { return inventory_; }
    void open_inventory() { inventory_.look_for_stations(*session_.lock()); }
    void close_container() { inventory_.close_container(*session_.lock()); }
    void carry_out(const ItemRequest& request) { inventory_.carry_out(*session_.lock(), request); }

    std::string sign_text(BlockPos pos) const;
    void write_sign(BlockPos pos, std::string text) { session_.lock()->write_sign(pos, std::move(text)); }

    Builder& builder() { return builder_; }
    void carry_out(const HotbarRequest& request) { inventory_.carry_out(request, services_.settings); }
    void carry_out(const ToolRequest& request) { builder_.carry_out(request, *session_.lock()); }

private:
    bool notice_new_catalogue(const Client& client);
    void release_memory_after_loading(size_t changed_columns);
    BlockInteraction::Intent intent(const InputQueue& keys) const;
    BlockInteraction::FollowUp use_hands(const InputEvent& event, const InputQueue& keys, TimePoint real_now);
    bool use_tool(const InputEvent& event, const InputQueue& keys, TimePoint real_now);
    void warn_of_wrong_tool();
    Perspective shown_perspective() const { return spyglass_.raised() > 0 ? Perspective::first_person : perspective_; }
    void update_particles(TimePoint now);
    void update_weather();
    int sky_light() { return terrain_.scene().light_at(block_at(snapshot_.camera.position)) & max_light; }
    void tell_client(Client& client, const InputQueue& keys, Attention attention, TimePoint now);

    Services services_;
    Session& session_;
    GameplaySetup setup_;
    Catalogue catalogue_;
    bool is_outdated_ = false;
    bool survival_;
    Outfit outfit_; // as the server knows it

    PlayerController controller_;
    WorldSounds sounds_;
    BlockInteraction interaction_{sounds_};
    PlayerInventory inventory_;
    Chat chat_;
    ModForms forms_{session_};
    Hints hints_;
    TravelEffects travel_;
    Perspective perspective_ = Perspective::first_person;
    Spyglass spyglass_;
    Wayfinder wayfinder_{setup_.maps, *session_.lock(), catalogue_, services_.notice};

    FrameSnapshot snapshot_;
    std::vector<ClientEvent> events_;
    ViewProgress received_; // kept up only in an unattended run
    size_t columns_since_release_ = 0;
    TerrainView terrain_;
    std::unique_ptr<WorldAssets> assets_ = std::make_unique<WorldAssets>(session_, services_.renderer);
    Particles particles_;
    LocalWeather weather_;
    FrameInput terrain_picture_;
    EntityVisuals entities_;
    BeamVisuals beams_;
    std::vector<DrawnBorder> borders_;
    PreviewVisuals staff_preview_;
    bool is_inspecting_ = false;
    Builder builder_{services_, {terrain_.tables(), setup_.blueprints, setup_.is_local, setup_.exporter}};
};

} // namespace farvox::client
