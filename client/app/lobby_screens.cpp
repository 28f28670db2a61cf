#include "client/app/lobby_screens.hpp"

#include "client/play/wording.hpp"
#include "client/ui/kit/widgets.hpp"
#include "client/ui/screens/mod_list.hpp"
#include "client/ui/screens/server_list.hpp"
#include "client/ui/screens/title_screen.hpp"
#include "common/base/text.hpp"
#include "protocol/net/invitation.hpp"

#include <algorithm>

namespace farvox::client {

LobbyScreens::Choice LobbyScreens::draw() {
    if (const std::string pasted = ui::pasted_text();
        is_link(pasted) && (screen_ == Screen::title || screen_ == Screen::servers)) {
        return join(std::string(trim(pasted)));
    }
    switch (screen_) {
    case Screen::title:
        return draw_title();
    case Screen::worlds:
        return draw_worlds();
    case Screen::mods:
        return draw_mods();
    case Screen::import:
        return draw_import();
    case Screen::servers:
        return draw_servers();
    case Screen::settings:
        if (services_.settings_screen.draw(services_.settings)) {
            open(Screen::title);
        }
        break;
    }
    return {};
}

void LobbyScreens::go_back() {
    if (import_) {
        import_->go_back();
    } else if (!world_list_.close_form()) {
        open(screen_ == Screen::mods ? Screen::worlds : Screen::title);
    }
}

void LobbyScreens::offer_import(const Path& source) {
    if (import_ && import_->is_busy()) {
        services_.notice.show("Wait until this import is done, or stop it");
        return;
    }
    world_list_.close_form();
    open(Screen::import);
    import_->offer(source);
}

void LobbyScreens::open(Screen screen) {
    screen_ = screen;
    problem_.clear();
    browser_.reset();
    import_.reset();
    if (screen == Screen::worlds) {
        worlds_ = services_.profile.worlds().list_with_seeds();
        world_list_.forget_pictures();
    } else if (screen == Screen::mods) {
        list_mods();
    } else if (screen == Screen::import) {
        import_.emplace(services_.profile.worlds());
    } else if (screen == Screen::servers) {
        browser_.emplace(services_.settings.servers, services_.settings.search_address);
    }
}

LobbyScreens::Choice LobbyScreens::draw_title() {
    Settings& settings = services_.settings;
    const ui::TitleChoice choice = ui::title_screen(settings, problem_);
    if (choice == ui::TitleChoice::none || choice == ui::TitleChoice::quit) {
        return {.quit = choice == ui::TitleChoice::quit};
    }

    if (choice == ui::TitleChoice::settings) {
        open(Screen::settings);
    } else if (const Result<> name = check_player_name(settings.name); !name) {
        problem_ = as_sentence(name.error().message);
    } else if (choice == ui::TitleChoice::play) {
        const std::vector<WorldSummary> worlds = services_.profile.worlds().list();
        return play(worlds.empty() ? std::string(default_world) : worlds.front().name);
    } else {
        open(choice == ui::TitleChoice::worlds ? Screen::worlds : Screen::servers);
    }
    return {};
}

LobbyScreens::Choice LobbyScreens::play(const std::string& world) {
    open(Screen::title);
    return {services_.profile.local_world(world)};
}

LobbyScreens::Choice LobbyScreens::draw_worlds() {
    using Kind = ui::WorldRequest::Kind;
    ui::WorldRequest request = world_list_.draw(worlds_);
    if (request.kind == Kind::none) {
        return {};
    }
    if (request.kind == Kind::import || request.kind == Kind::resume_import) {
        open(Screen::import);
        if (request.kind == Kind::resume_import) {
            import_->resume(request.world);
        }
        return {};
    }
    if (request.kind == Kind::create || request.kind == Kind::create_for_mods) {
        request.world = std::string(trim(request.world));
    }

    const Result<> changed = change_worlds(request);
    world_list_.answer(changed ? "" : as_sentence(changed.error().message));
    if (changed && (request.kind == Kind::mods || request.kind == Kind::create_for_mods)) {
        modded_world_ = request.world;
        open(Screen::mods);
        return {};
    }
    open(request.kind == Kind::back ? Screen::title : Screen::worlds);
    return changed && (request.kind == Kind::play || request.kind == Kind::create) ? play(request.world) : Choice();
}

Result<> LobbyScreens::change_worlds(const ui::WorldRequest& request) {
    const LocalWorlds worlds = services_.profile.worlds();
    switch (request.kind) {
    case ui::WorldRequest::Kind::create:
    case ui::WorldRequest::Kind::create_for_mods:
        return worlds.create(request.world, request.made_as);
    case ui::WorldRequest::Kind::rename:
        return worlds.rename(request.world, trim(request.new_name));
    case ui::WorldRequest::Kind::erase:
        return worlds.erase(request.world);
    default:
        return {};
    }
}

LobbyScreens::Choice LobbyScreens::draw_import() {
    const ImportScreens::Exit exit = import_->draw();
    if (exit == ImportScreens::Exit::to_play) {
        return play(std::string(import_->world())); // a copy, since leaving the screen ends `import_`
    }
    if (exit == ImportScreens::Exit::to_worlds) {
        open(Screen::worlds);
    }
    return {};
}

void LobbyScreens::list_mods() {
    const Result<ModListing> listing = services_.profile.worlds().mods_of(modded_world_).list();
    mods_ = listing ? *listing : ModListing();
    problem_ = listing ? "" : listing.error().message;
}

LobbyScreens::Choice LobbyScreens::draw_mods() {
    using Kind = ui::ModRequest::Kind;
    const ui::ModRequest request = ui::mod_list(modded_world_, mods_, problem_);
    if (request.kind == Kind::play) {
        return play(modded_world_);
    }
    if (request.kind == Kind::back || request.kind == Kind::refresh) {
        open(request.kind == Kind::back ? Screen::worlds : Screen::mods);
    } else if (request.kind != Kind::none) {
        const LocalMods mods = services_.profile.worlds().mods_of(modded_world_);
        if (const Result<> turned = mods.turn(request.mod, request.kind == Kind::turn_on)) {
            list_mods();
        } else {
            problem_ = turned.error().message;
        }
    }
    return {};
}

LobbyScreens::Choice LobbyScreens::draw_servers() {
    using Kind = ui::ServerRequest::Kind;
    const ui::ServerRequest request = ui::server_list(browser_->servers(), typed_address_, problem_);
    const std::string address(trim(request.address));
    if (request.kind == Kind::none) {
        return {};
    }

    if (request.kind == Kind::back) {
        open(Screen::title);
    } else if (request.kind == Kind::forget) {
        std::erase(services_.settings.servers, request.address);
        open(Screen::servers);
    } else if (request.kind == Kind::join) {
        return join(address);
    } else if (remember_server(address)) {
        open(Screen::servers);
    }
    return {};
}

LobbyScreens::Choice LobbyScreens::join(const std::string& address) {
    if (const Result<> name = check_player_name(services_.settings.name); !name) {
        problem_ = as_sentence(name.error().message);
    } else if (remember_server(address)) {
        open(Screen::title);
        return {Destination{.name = address}};
    }
    return {};
}

// The last used comes first. A link takes the place of what led to the same server, but an address not that of a link.
bool LobbyScreens::remember_server(const std::string& address) {
    const Result<Invitation> invitation = parse_invitation(address);
    if (!invitation) {
        problem_ = address.empty() ? "Type the server's address first." : as_sentence(invitation.error().message);
        return false;
    }
    std::vector<std::string>& servers = services_.settings.servers;
    std::erase_if(servers, [&](const std::string& saved) {
        const Result<Invitation> old = parse_invitation(saved);
        return old && old->server == invitation->server && (invitation->key || !old->key);
    });
    servers.insert(servers.begin(), invitation->key ? to_string(*invitation) : address);
    servers.resize(std::min(servers.size(), limits::saved_servers));
    typed_address_.clear();
    return true;
}

} // namespace farvox::client
