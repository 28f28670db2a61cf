#include "client/play/gameplay.hpp"

#include "client/play/effects/border_visuals.hpp"
#include "client/play/wording.hpp"
#include "common/base/profiler.hpp"
#include "common/platform/process.hpp"

namespace farvox::client {
namespace {

Catalogue catalogue_of(Session& session) {
    return session.lock()->world().catalogue();
}

bool is_survival_world(Session& session) {
    return session.lock()->welcome().mode == GameMode::survival;
}

// Steers at once, or someone in flight would fall while the textures load.
PlayerController take_controls(Session& session, const GameplaySetup& setup) {
    const Session::Locked client = session.lock();
    const message::Welcome& welcome = client->welcome();
    const PlayerController controller(
        {.look = setup.look.value_or(glm::dvec2(welcome.gaze.yaw_degrees(), welcome.gaze.pitch_degrees())),
         .flying = setup.fly || welcome.body.flying,
         .may_fly = welcome.abilities.may_fly});
    client->set_input(controller.idle_input());
    return controller;
}

} // namespace

Gameplay::Gameplay(const Services& services, Session& session, GameplaySetup setup)
    : services_(services), session_(session), setup_(std::move(setup)), catalogue_(catalogue_of(session)),
      survival_(is_survival_world(session)), outfit_(services.settings.outfit),
      controller_(take_controls(session, setup_)), sounds_(catalogue_.blocks),
      inventory_(catalogue_, survival_, services.settings), chat_(session, catalogue_, services.notice),
      terrain_(services, catalogue_), entities_(services.settings.name, catalogue_) {}

Gameplay::Handover Gameplay::hand_over() {
    return {controller_, perspective_,     inventory_.selected(), chat_.history(),
            hints_,      builder_.state(), std::move(assets_)};
}

void Gameplay::resume(Handover handover) {
    controller_ = handover.controller;
    perspective_ = handover.perspective;
    inventory_.select(handover.selected);
    chat_.resume(std::move(handover.chat));
    hints_ = handover.hints;
    builder_.adopt(handover.tools);
    assets_ = std::move(handover.assets);
}

// From then on the client may hold states and items that the parts of this gameplay do not know.
bool Gameplay::notice_new_catalogue(const Client& client) {
    is_outdated_ = client.world().catalogue().blocks != catalogue_.blocks;
    return is_outdated_;
}

LoadProgress Gameplay::progress() const {
    const SceneProgress shown = terrain_.scene().progress();
    return {.ground = shown.ground,
            .horizon = shown.horizon,
            .complete = shown.settled && received_.complete() && assets_->is_done(),
            .fraction = received_.wanted > 0 ? static_cast<double>(received_.loaded) / received_.wanted : 0,
            .net_bytes = snapshot_.network.bytes_received};
}

// Meshing a view leaves megabytes free in the workers' heaps, which would otherwise stay resident. Giving them
// back takes milliseconds, so a worker does it.
void Gameplay::release_memory_after_loading(size_t changed_columns) {
    constexpr size_t many_columns = 256;
    columns_since_release_ += changed_columns;
    if (columns_since_release_ > many_columns && changed_columns == 0 && terrain_.scene().progress().settled) {
        columns_since_release_ = 0;
        services_.workers.run(std::numeric_limits<Priority>::max(), release_free_memory);
    }
}

BlockInteraction::FollowUp Gameplay::handle(const InputEvent& event, const InputQueue& keys, bool on_world,
                                            TimePoint now) {
    if (on_world && event.kind == InputEvent::Kind::press && use_tool(event, keys, now)) {
        return {};
    }
    if (event.kind == InputEvent::Kind::press && event.action >= Action::slot_1 && event.action <= Action::slot_9) {
        inventory_.select(static_cast<Slot>(static_cast<int>(event.action) - static_cast<int>(Action::slot_1)));
    } else if (event.is(Action::next_slot) || event.is(Action::previous_slot)) {
        inventory_.select_next(event.is(Action::next_slot) ? 1 : -1);
    } else if (event.is(Action::third_person)) {
        perspective_ = next_perspective(perspective_);
    }
    if (!on_world) {
        return {};
    }
    InputEvent steadied = event;
    steadied.amount /= spyglass_.magnification();
    if (std::optional<std::string> remark = controller_.handle(steadied, services_.settings.controls, now)) {
        services_.notice.show(std::move(*remark));
    }
    return event.kind == InputEvent::Kind::press ? use_hands(event, keys, now) : BlockInteraction::FollowUp();
}

BlockInteraction::Intent Gameplay::intent(const InputQueue& keys) const {
    return {controller_.gaze(), inventory_.held(), inventory_.selected(), keys.held(Action::sneak), builder_.turn()};
}

bool Gameplay::use_tool(const InputEvent& event, const InputQueue& keys, TimePoint real_now) {
    const Session::Locked client = session_.lock();
    const TimePoint now = client->world_time(real_now);
    return notice_new_catalogue(*client) || inspect_on_click(event, *client, controller_.gaze(), now) ||
           builder_.handle(event, *client, intent(keys), now);
}

BlockInteraction::FollowUp Gameplay::use_hands(const InputEvent& event, const InputQueue& keys, TimePoint real_now) {
    const Session::Locked client = session_.lock();
    if (notice_new_catalogue(*client)) {
        return {};
    }
    const TimePoint now = client->world_time(real_now);
    inventory_.tell_held(*client); // it may have changed earlier in this frame
    if (event.is(Action::place)) {
        return interaction_.use(*client, intent(keys), now);
    }
    if (event.is(Action::dig)) {
        interaction_.dig(*client, intent(keys), now);
        warn_of_wrong_tool();
    } else if (event.is(Action::drop)) {
        inventory_.drop_one(*client);
    } else if (const auto hit = event.is(Action::pick) ? aimed_block(*client, controller_.gaze(), now) : std::nullopt) {
        inventory_.pick(*client, hit->state);
    }
    return {};
}

void Gameplay::warn_of_wrong_tool() {
    for (const Crack& crack : interaction_.cracks()) {
        const BlockState& block = (*catalogue_.blocks)[crack.state];
        if (!can_harvest(block, inventory_.held())) {
            const ItemId tool = catalogue_.items->least_tool_for(block);
            services_.notice.show(
                fmt::format("{} gives nothing{}", display_name(block.name),
                            tool == no_item ? "" : " without " + with_article((*catalogue_.items)[tool].name)));
        }
    }
}

void Gameplay::tell_client(Client& client, const InputQueue& keys, Attention attention, TimePoint now) {
    Settings& settings = services_.settings;
    survival_ = client.welcome().mode == GameMode::survival;
    is_inspecting_ = client.is_inspecting();
    inventory_.set_survival(survival_);
    controller_.allow_flight(client.welcome().abilities.may_fly);
    client.set_input(controller_.input(keys));
    client.ask_for_pause(attention.in_menu && setup_.is_local);
    if (!attention.mid_edit) {
        client.set_view(services_.viewing.view);
    }
    if (attention.on_world && outfit_ != settings.outfit) {
        outfit_ = settings.outfit;
        client.set_outfit(outfit_);
    }

    // Before another slot is taken in hand, or letting go and switching in one frame would lose the shot.
    const Combat::Button if_not_held = attention.on_world ? Combat::Button::up : Combat::Button::lost;
    interaction_.combat().update(client, keys.held(Action::place) ? Combat::Button::down : if_not_held,
                                 controller_.gaze(), now);
    inventory_.update(client, settings);
    interaction_.update(client, builder_.holds_tool() || is_inspecting_ ? nullptr : &keys, intent(keys), now);
}

void Gameplay::update(const InputQueue& keys, Attention attention, TimePoint real_now) {
    const profiler::Scope scope("Update");
    const Settings& settings = services_.settings;
    std::vector<ColumnChange> changes;
    TimePoint now; // in the world, which may be paused
    {
        const profiler::Scope locked_scope("Client");
        const Session::Locked client = session_.lock();
        if (notice_new_catalogue(*client)) {
            events_.clear();
            return;
        }
        now = client->world_time(real_now);
        tell_client(*client, keys, attention, now);
        spyglass_.update(client->items()[client->item_in_use().value_or(ItemInUse()).item].zoom, real_now);
        const CameraSetup camera{controller_.look(), spyglass_.narrowed(settings.fov_degrees), shown_perspective()};
        take_snapshot(*client, in_flight(camera, entities_.own_wing(), settings), client->world_time(clock_now()),
                      snapshot_);
        snapshot_.camera.position += glm::dvec3(services_.viewing.camera_shift);
        snapshot_.camera.yaw_degrees += static_cast<float>(services_.viewing.camera_shift.w);
        forms_.update(*client);
        wayfinder_.exchange(*client);
        changes = client->take_changes();
        events_ = client->take_events();
        std::erase_if(events_, [&](const ClientEvent& event) { return builder_.take(event, *client); });
        travel_.update(*client, snapshot_, now, events_);
        builder_.update(*client, keys, intent(keys), !changes.empty(), now);
        if (setup_.is_unattended && !progress().complete) {
            received_ = client->progress();
        }
    }

    for (const ClientEvent& event : events_) {
        if (const auto* turned = std::get_if<event::Turned>(&event)) {
            controller_.turn_to(turned->gaze);
        }
        chat_.report(event);
        interaction_.combat().notice(event);
        sounds_.hear(event, snapshot_);
    }
    assets_->update(real_now);
    terrain_picture_ = terrain_.update(changes, snapshot_.camera, snapshot_.view, real_now);
    wayfinder_.update(changes, terrain_.columns(), snapshot_);
    builder_.update_preview(terrain_.columns(), changes);
    release_memory_after_loading(changes.size());
    const EntityVisuals::OwnPose pose{controller_.look(), shown_perspective(), inventory_.held(), settings.outfit,
                                      interaction_.swing(now)};
    entities_.update(snapshot_, pose, interaction_.bursts(), assets_->models(), terrain_.scene(), now);
    beams_.update(*forms_.screens().beams(), now);
    borders_ = borders_near(*forms_.screens().borders(), snapshot_.camera.position);
    staff_preview_.update(forms_.screens().preview(), *terrain_.tables());
    entities_.light_up(terrain_.columns(), snapshot_.camera.position);
    update_particles(now);
    update_weather();
}

void Gameplay::update_weather() {
    weather_.update(snapshot_.clock, {terrain_.columns(), *catalogue_.blocks, catalogue_.biomes,
                                      snapshot_.camera.position, sky_light()});
    for (const SoundEvent& thunder : weather_.thunder()) {
        sounds_.hear_own(thunder);
    }
}

void Gameplay::update_particles(TimePoint now) {
    const Particles::Surroundings around{assets_->particles(), terrain_.columns(), *catalogue_.blocks,
                                         snapshot_.camera.position,
                                         [this](BlockPos pos) { return ThingLight{terrain_.scene().light_at(pos)}; }};
    for (const ClientEvent& event : events_) {
        if (const auto* burst = std::get_if<event::Particles>(&event)) {
            particles_.burst(*burst, around);
        }
    }
    particles_.update(around, now);
}

SoundFrame Gameplay::take_sound() {
    SoundFrame frame = sounds_.take_frame(snapshot_, terrain_.columns(), sky_light());
    frame.weather = weather_.sound();
    frame.recordings = &assets_->sounds();
    frame.recipes = &assets_->sound_recipes();
    return frame;
}

FrameInput Gameplay::picture() const {
    FrameInput picture = terrain_picture_;
    picture.time_of_day = static_cast<float>(snapshot_.clock.time_of_day);
    picture.weather = weather_.view();
    picture.medium = snapshot_.immersion.medium;
    picture.liquid_surface_y = snapshot_.immersion.surface_y;
    entities_.add_to(picture);
    picture.particles = particles_.drawn();
    picture.beams = beams_.drawn();
    picture.borders = borders_;
    picture.cracks = interaction_.cracks();
    picture.outline = snapshot_.aimed;
    if (builder_.holds_tool() || spyglass_.raised() > 0) {
        picture.outline.reset();
        picture.hand.reset();
    }
    picture.aids = setup_.is_unattended ? BuildingAids() : builder_.aids();
    if (is_inspecting_) {
        picture.hand.reset();
        picture.aids = {};
        if (snapshot_.aimed && snapshot_.aimed->pos == block_at(snapshot_.camera.position)) {
            picture.outline.reset(); // of the block that a spectator is passing through
        }
    }
    staff_preview_.add_to(picture.aids);
    return picture;
}

void Gameplay::show_hints(TimePoint now) {
    if (!setup_.is_unattended) {
        hints_.show_next(survival_, services_.settings, services_.notice, now);
        travel_.show_hints(snapshot_, services_.settings.controls.keys, services_.notice);
    }
}

std::string Gameplay::sign_text(BlockPos pos) const {
    const Session::Locked client = session_.lock();
    const auto written = client->world().signs().find(pos);
    return written != client->world().signs().end() ? written->second : "";
}

} // namespace farvox::client
