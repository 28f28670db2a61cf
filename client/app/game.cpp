#include "client/app/game.hpp"

#include "client/app/connection.hpp"
#include "client/ui/widgets.hpp"

namespace farvox {
namespace {

Pilot::Start start_of(const message::Welcome& welcome, const Options& options) {
    return {.look = options.look.value_or(glm::dvec2(welcome.gaze.yaw_degrees(), welcome.gaze.pitch_degrees())),
            .flying = options.fly || welcome.body.flying,
            .may_fly = welcome.abilities.may_fly};
}

} // namespace

// What is read of the client here never changes once it has joined, so the lock need not be held for it.
Game::Game(const Services& services, Session& session)
    : Game(services, session, [&]() -> const Client& { return *session.lock(); }()) {}

Game::Game(const Services& services, Session& session, const Client& client)
    : services_(services), session_(session), catalogue_(client.world().catalogue()),
      pilot_(start_of(client.welcome(), services.options)), screens_(services, session, catalogue_),
      tables_(std::make_shared<const MeshTables>(catalogue_.blocks, catalogue_.biomes)),
      scene_(tables_, services.workers), cast_(services.profile.settings().name) {
    session.lock()->set_input(pilot_.idle_input()); // before the textures load, or someone in flight would fall
    services.renderer.enter_world(tables_);
}

Game::~Game() {
    services_.renderer.leave_world();
}

Arrival Game::arrival() const {
    const SceneProgress shown = scene_.progress();
    return {.ground = shown.ground,
            .horizon = shown.horizon,
            .complete = shown.settled && received_.complete(),
            .fraction = received_.wanted > 0 ? static_cast<double>(received_.loaded) / received_.wanted : 0,
            .net_bytes = moment_.network.bytes_received};
}

void Game::handle(const InputEvent& event, const InputQueue& keys, TimePoint now) {
    if (focus() == Focus::game) {
        if (std::optional<std::string> remark = pilot_.handle(event, services_.profile.settings(), now)) {
            services_.notice.show(std::move(*remark));
        }
        if (event.is(Action::dig) || event.is(Action::place) || event.is(Action::pick)) {
            use_hands(event.action, keys, now);
        }
    }
    if (event.is(Action::third_person)) {
        vantage_ = next_vantage(vantage_);
    }
    screens_.handle(event);
}

Builder::Intent Game::intent(const InputQueue& keys) const {
    return {.gaze = pilot_.gaze(), .held = screens_.hotbar().held(), .sneaking = keys.held(Action::descend)};
}

void Game::use_hands(Action action, const InputQueue& keys, TimePoint now) {
    const Session::Locked client = session_.lock();
    if (action == Action::dig) {
        builder_.dig(*client, intent(keys), now);
    } else if (action == Action::pick) {
        if (const std::optional<RayHit> hit = aimed_block(*client, pilot_.gaze(), now)) {
            screens_.hotbar().pick(hit->state);
        }
    } else if (const std::optional<BlockPos> sign = builder_.place(*client, intent(keys), now)) {
        const auto written = client->world().signs().find(*sign);
        screens_.edit_sign(*sign, written != client->world().signs().end() ? written->second : "");
    }
}

void Game::update(const InputQueue& keys, TimePoint now) {
    const profiler::Scope scope("Update");
    const Settings& settings = services_.profile.settings();
    std::vector<ColumnChange> changes;
    std::vector<ClientEvent> events;
    {
        const profiler::Scope locked_scope("Client");
        const Session::Locked client = session_.lock();
        client->set_input(pilot_.input(keys));
        if (!ui::is_mid_edit()) { // not at every stop of the view's slider
            client->set_view(view_of(settings));
        }
        builder_.update(*client, keys, intent(keys), now);
        moment_ = observe(*client, {pilot_.look(), settings.fov_degrees, vantage_}, clock_now());
        changes = client->take_changes();
        events = client->take_events();
        if (services_.options.is_unattended() && !arrival().complete) {
            received_ = client->progress();
        }
    }

    for (const ColumnChange& change : changes) {
        take_in(change);
    }
    for (const ClientEvent& event : events) {
        screens_.report(event);
    }
    scene_frame_ = &scene_.update({moment_.camera.position, moment_.camera.forward(), moment_.view}, now);
    cast_.update(moment_, {pilot_.look(), vantage_, screens_.hotbar().held(), builder_.swing(now)}, builder_.bursts(),
                 scene_, now);
    debug_lines_.clear();
}

void Game::take_in(const ColumnChange& change) {
    scene_.apply(change);
    if (change.column) {
        columns_[change.key] = change.column;
    } else {
        columns_.erase(change.key);
    }
}

Departure Game::draw_screens(const InputQueue& keys) {
    const profiler::Scope scope("Screens");
    const ui::DebugFacts facts{.scene = scene_,
                               .columns = columns_,
                               .blocks = *catalogue_.blocks,
                               .biomes = catalogue_.biomes,
                               .people = cast_.people(),
                               .camera = moment_.camera,
                               .feet = moment_.feet,
                               .aimed = moment_.aimed,
                               .time_of_day = moment_.time_of_day,
                               .network = moment_.network};
    return screens_.draw(facts, keys, debug_lines_);
}

FrameInput Game::picture(glm::ivec2 size) const {
    FrameInput picture{.camera = moment_.camera,
                       .size = screens_.covers_world() ? glm::ivec2(0) : size,
                       .time_of_day = static_cast<float>(moment_.time_of_day),
                       .view_blocks = static_cast<float>(moment_.view.settings.distance),
                       .detail_blocks = static_cast<float>(moment_.view.settings.detail),
                       .medium = moment_.immersion.medium,
                       .liquid_surface_y = moment_.immersion.surface_y,
                       .scene = scene_frame_,
                       .figures = cast_.figures(),
                       .dig_bursts = cast_.bursts(),
                       .signs = cast_.signs(),
                       .held = shows_hud() ? cast_.held() : std::nullopt,
                       .outline = shows_hud() ? moment_.aimed : std::nullopt,
                       .debug = screens_.debug_options()};
    picture.debug.lines = &debug_lines_;
    return picture;
}

} // namespace farvox
