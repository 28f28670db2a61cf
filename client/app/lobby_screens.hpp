// The screens outside a world: the title, the lists of worlds, mods and servers, importing, and the settings.
#pragma once

#include "client/app/import_screens.hpp"
#include "client/app/services.hpp"
#include "client/lobby/connection.hpp"
#include "client/lobby/server_browser.hpp"
#include "client/ui/screens/world_list.hpp"

namespace farvox::client {

class LobbyScreens {
public:
    struct Choice {
        std::optional<Destination> destination;
        bool quit = false;
    };

    explicit LobbyScreens(const AppServices& services) : services_(services) {}

    Choice draw();

    // Closes a form, or else goes back by one screen.
    void go_back();

    // Asks whether to make a new world of a file or a folder that was dropped on the window.
    void offer_import(const Path& source);

private:
    enum class Screen : uint8_t { title, worlds, mods, import, servers, settings };

    void open(Screen screen);
    Choice draw_title();
    Choice draw_worlds();
    Choice draw_mods();
    Choice draw_import();
    void list_mods();
    Choice draw_servers();
    Result<> change_worlds(const ui::WorldRequest& request);
    Choice play(const std::string& world);
    Choice join(const std::string& address);
    bool remember_server(const std::string& address); // false if it is none

    AppServices services_;
    Screen screen_ = Screen::title;
    std::string problem_;

    ui::WorldList world_list_;
    std::vector<WorldSummary> worlds_;
    std::string modded_world_; // on the screen of mods
    ModListing mods_;
    std::optional<ImportScreens> import_;
    std::optional<ServerBrowser> browser_;
    std::string typed_address_;
};

} // namespace farvox::client
