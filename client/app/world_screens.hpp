// Which screen lies over the world (menu, chat, inventory, map and the rest). It shows each the gameplay's state, and
// passes on to the gameplay what the player asks for there.
#pragma once

#include "client/app/services.hpp"
#include "client/play/gameplay.hpp"
#include "client/ui/building/build_menu.hpp"
#include "client/ui/debug/debug_tools.hpp"
#include "client/ui/forms/form_screen.hpp"
#include "client/ui/hud/chat_box.hpp"
#include "client/ui/hud/hotbar.hpp"
#include "client/ui/hud/mod_hud.hpp"
#include "client/ui/hud/veil.hpp"
#include "client/ui/screens/inventory_screen.hpp"
#include "client/ui/screens/map_screen.hpp"
#include "client/ui/screens/sign_editor.hpp"

namespace farvox::client {

enum class Departure : uint8_t { none, to_title, quit };

class WorldScreens {
public:
    enum class Screen : uint8_t {
        none,
        menu,
        settings,
        rules,
        friends,
        chat,
        build,
        inventory,
        container,
        form,
        sign,
        map,
        death,
        debug
    };

    WorldScreens(const AppServices& services, Gameplay& gameplay);

    // What is open and what has been typed, for the screens of the next gameplay: see Gameplay::Handover.
    struct Handover {
        Screen screen = Screen::none;
        bool shows_hud = true;
        ui::ChatBox chat_box;
        ui::FormScreen form;
        ui::SignEditor sign_editor;
        BlockPos edited_sign;
        std::string cause_of_death;
    };
    Handover hand_over();
    void resume(Handover handover);

    Focus focus() const { return screen_ == Screen::none ? Focus::game : Focus::ui; }

    // False after F1, and for --screenshot.
    bool shows_hud() const { return shows_hud_; }

    // Once a frame, in this order. All but draw() call the gameplay's function of the same name.
    void handle(const InputEvent& event, const InputQueue& keys, TimePoint now);
    void update(const InputQueue& keys, TimePoint now);
    Departure draw(const InputQueue& keys, TimePoint now);
    FrameInput picture(glm::ivec2 size) const;

    // Another game's build, or a blueprint, that was dropped on the window.
    void paste_file(const Path& file);

private:
    void handle_press(Action action);
    void press_shortcut(size_t place);
    void report(const ClientEvent& event);
    void follow_server(TimePoint now);
    void follow(const BlockInteraction::FollowUp& follow_up);
    bool is_under_menu() const {
        return screen_ == Screen::settings || screen_ == Screen::rules || screen_ == Screen::friends;
    }
    void toggle(Screen screen);
    void open(Screen screen);
    void toggle(ui::BuildPage page);

    void draw_hud(const InputQueue& keys, TimePoint now);
    void draw_bearings();
    void draw_debug_tools();
    Departure draw_menu();

    // These give true when the screen is done.
    bool draw_screen();
    bool draw_rules();
    bool draw_friends();
    bool draw_chat();
    bool draw_build_menu();
    bool draw_inventory();
    bool draw_form();
    bool draw_sign_editor();
    bool draw_map();

    AppServices services_;
    Gameplay& gameplay_;
    Screen screen_ = Screen::none;
    bool shows_hud_;

    ui::ItemCells cells_;
    ui::Hotbar hotbar_;
    ui::ChatBox chat_box_;
    ui::BuildMenu build_menu_;
    ui::InventoryScreen inventory_;
    ui::FormScreen form_;
    ui::ModHud mod_hud_;
    ui::Veil veil_;
    ui::SignEditor sign_editor_;
    BlockPos edited_sign_;
    ui::MarkerIcons marker_icons_;
    std::optional<ui::MapScreen> map_;
    std::string cause_of_death_;
    std::string copied_link_;
    ui::DebugTools debug_tools_;
    DebugLines lines_;
};

} // namespace farvox::client
