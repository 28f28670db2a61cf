#include "client/app/game.hpp"

#include "client/app/connection.hpp"
#include "client/ui/block_icon.hpp"
#include "client/ui/widgets.hpp"
#include "common/platform/process.hpp"

namespace farvox::client {
namespace {

Stay stay_in(Session& session, Hosting hosting) {
    const Session::Locked client = session.lock();
    return {.session = session,
            .catalogue = client->world().catalogue(),
            .survival = client->welcome().mode == GameMode::survival,
            .hosting = std::move(hosting)};
}

// Steers at once, or someone in flight would fall while the textures load.
Pilot take_controls(Session& session, const Options& options) {
    const Session::Locked client = session.lock();
    const message::Welcome& welcome = client->welcome();
    const Pilot pilot(
        {.look = options.look.value_or(glm::dvec2(welcome.gaze.yaw_degrees(), welcome.gaze.pitch_degrees())),
         .flying = options.fly || welcome.body.flying,
         .may_fly = welcome.abilities.may_fly});
    client->set_input(pilot.idle_input());
    return pilot;
}

} // namespace

Game::Game(const Services& services, Session& session, Hosting hosting)
    : services_(services), stay_(stay_in(session, std::move(hosting))), outfit_(services.profile.settings().outfit),
      pilot_(take_controls(session, services.options)), foley_(stay_.catalogue.blocks),
      belongings_(stay_.catalogue, stay_.survival, services.profile.settings()), screens_(services, stay_, belongings_),
      landscape_(services, stay_.catalogue), cast_(services.profile.settings().name, stay_.catalogue.items) {}

Arrival Game::arrival() const {
    const SceneProgress shown = landscape_.scene().progress();
    return {.ground = shown.ground,
            .horizon = shown.horizon,
            .complete = shown.settled && received_.complete(),
            .fraction = received_.wanted > 0 ? static_cast<double>(received_.loaded) / received_.wanted : 0,
            .net_bytes = moment_.network.bytes_received};
}

// Meshing a view leaves megabytes free in the workers' heaps, which would otherwise stay resident. Giving them
// back takes milliseconds, so a worker does it.
void Game::release_memory_after_loading(size_t changed_columns) {
    constexpr size_t many_columns = 256;
    columns_since_release_ += changed_columns;
    if (columns_since_release_ > many_columns && changed_columns == 0 && landscape_.scene().progress().settled) {
        columns_since_release_ = 0;
        services_.workers.run(std::numeric_limits<Priority>::max(), release_free_memory);
    }
}

void Game::handle(const InputEvent& event, const InputQueue& keys, TimePoint now) {
    if (focus() == Focus::game) {
        if (std::optional<std::string> remark = pilot_.handle(event, services_.profile.settings(), now)) {
            services_.notice.show(std::move(*remark));
        }
        use_hands(event, keys, now);
    }
    if (event.kind == InputEvent::Kind::press && event.action >= Action::slot_1 && event.action <= Action::slot_9) {
        belongings_.selected() = static_cast<Slot>(static_cast<int>(event.action) - static_cast<int>(Action::slot_1));
    } else if (event.is(Action::next_slot) || event.is(Action::previous_slot)) {
        belongings_.select_next(event.is(Action::next_slot) ? 1 : -1);
    } else if (event.is(Action::third_person)) {
        vantage_ = next_vantage(vantage_);
    }
    screens_.handle(event, pilot_.gaze());
}

Builder::Intent Game::intent(const InputQueue& keys) const {
    return {pilot_.gaze(), belongings_.held(), belongings_.selected(), keys.held(Action::sneak)};
}

void Game::use_hands(const InputEvent& event, const InputQueue& keys, TimePoint now) {
    if (event.kind != InputEvent::Kind::press) {
        return;
    }
    Builder::Sequel sequel;
    {
        const Session::Locked client = stay_.session.lock();
        client->hold(belongings_.selected()); // it may have changed earlier in this frame
        if (event.is(Action::dig)) {
            builder_.dig(*client, intent(keys), now);
            warn_of_wrong_tool();
        } else if (event.is(Action::place)) {
            sequel = builder_.use(*client, intent(keys), now);
        } else if (event.is(Action::drop)) {
            belongings_.drop_one(*client);
        } else if (const auto hit = event.is(Action::pick) ? aimed_block(*client, pilot_.gaze(), now) : std::nullopt) {
            belongings_.pick(*client, hit->state);
        }
    }
    screens_.follow(sequel);
}

void Game::warn_of_wrong_tool() {
    constexpr std::array tools{"tool", "pickaxe", "axe", "shovel"};
    constexpr std::array tiers{"a", "a", "a stone", "an iron", "a crystal"};
    for (const Crack& crack : builder_.cracks()) {
        const BlockState& block = (*stay_.catalogue.blocks)[crack.state];
        if (!can_harvest(block, belongings_.held())) {
            services_.notice.show(fmt::format("{} gives nothing without {} {}", ui::display_name(block.name),
                                              tiers[std::min<size_t>(block.tier, tiers.size() - 1)],
                                              tools[std::min(static_cast<size_t>(block.tool), tools.size() - 1)]));
        }
    }
}

void Game::tell_client(Client& client, const InputQueue& keys, TimePoint now) {
    Settings& settings = services_.profile.settings();
    client.set_input(pilot_.input(keys));
    if (!ui::is_mid_edit()) { // not at every stop of the view's slider
        client.set_view(view_of(settings));
    }
    if (focus() == Focus::game && outfit_ != settings.outfit) {
        outfit_ = settings.outfit;
        client.set_outfit(outfit_);
    }
    belongings_.update(client, settings);
    builder_.update(client, keys, intent(keys), now);
}

void Game::update(const InputQueue& keys, TimePoint now) {
    const profiler::Scope scope("Update");
    const Settings& settings = services_.profile.settings();
    std::vector<ColumnChange> changes;
    std::vector<ClientEvent> events;
    {
        const profiler::Scope locked_scope("Client");
        const Session::Locked client = stay_.session.lock();
        tell_client(*client, keys, now);
        observe(*client, {pilot_.look(), settings.fov_degrees, vantage_}, clock_now(), moment_);
        changes = client->take_changes();
        events = client->take_events();
        if (services_.options.is_unattended() && !arrival().complete) {
            received_ = client->progress();
        }
    }

    for (const ClientEvent& event : events) {
        screens_.report(event);
        foley_.hear(event, moment_);
    }
    terrain_picture_ = landscape_.update(changes, moment_.camera, moment_.view, now);
    release_memory_after_loading(changes.size());
    const Cast::OwnPose pose{pilot_.look(), vantage_, belongings_.held(), settings.outfit, builder_.swing(now)};
    cast_.update(moment_, pose, builder_.bursts(), landscape_.scene(), now);
    lines_.clear();
}

Departure Game::draw_screens(const InputQueue& keys) {
    const profiler::Scope scope("Screens");
    const ui::DebugFacts facts{.scene = landscape_.scene(),
                               .columns = landscape_.columns(),
                               .blocks = *stay_.catalogue.blocks,
                               .biomes = stay_.catalogue.biomes,
                               .people = cast_.people(),
                               .camera = moment_.camera,
                               .feet = moment_.feet,
                               .aimed = moment_.aimed,
                               .time_of_day = moment_.time_of_day,
                               .network = moment_.network};
    return screens_.draw(moment_, facts, keys, lines_);
}

SoundFrame Game::take_sound() {
    const int sky_light = landscape_.scene().light_at(block_at(moment_.camera.position)) & max_light;
    return foley_.take_frame(moment_, landscape_.columns(), sky_light);
}

FrameInput Game::picture(glm::ivec2 size) const {
    FrameInput picture = terrain_picture_;
    picture.size = screens_.covers_world() ? glm::ivec2(0) : size;
    picture.time_of_day = static_cast<float>(moment_.time_of_day);
    picture.medium = moment_.immersion.medium;
    picture.liquid_surface_y = moment_.immersion.surface_y;
    cast_.add_to(picture);
    picture.cracks = builder_.cracks();
    picture.held = shows_hud() ? picture.held : std::nullopt;
    picture.outline = shows_hud() ? moment_.aimed : std::nullopt;
    picture.debug = screens_.debug_options();
    picture.debug.lines = &lines_;
    return picture;
}

} // namespace farvox::client
