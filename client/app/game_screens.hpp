// Which screen lies over the world (menu, chat, inventory, map and the rest), and what the player asks for on it.
#pragma once

#include "client/app/belongings.hpp"
#include "client/app/box_tool.hpp"
#include "client/app/builder.hpp"
#include "client/app/messenger.hpp"
#include "client/app/moment.hpp"
#include "client/core/session.hpp"
#include "client/ui/block_picker.hpp"
#include "client/ui/debug/debug_tools.hpp"
#include "client/ui/hotbar.hpp"
#include "client/ui/map_screen.hpp"
#include "client/ui/sign_editor.hpp"

namespace farvox::client {

enum class Departure : uint8_t { none, to_title, to_share, quit };

struct Hosting {
    bool is_local = false;
    std::string shared_at; // the address for friends, if the world is open to them
};

// What stays the same for as long as the player is in a world.
struct Stay {
    Session& session;
    Catalogue catalogue;
    bool survival = false;
    Hosting hosting;

    // Takes the session's lock, since a role can change.
    bool is_admin() const { return session.lock()->welcome().is_admin; }
};

class GameScreens {
public:
    GameScreens(const Services& services, const Stay& stay, Belongings& belongings);

    Focus focus() const { return screen_ == Screen::none ? Focus::game : Focus::ui; }
    const DebugOptions& debug_options() const { return debug_tools_.options(); }

    // False after F1, and for --screenshot.
    bool shows_hud() const { return shows_hud_; }

    // The map hides the world, which then need not be drawn.
    bool covers_world() const { return screen_ == Screen::map; }

    void handle(const InputEvent& event, Gaze gaze);
    void report(const ClientEvent& event);
    void follow(const Builder::Sequel& sequel);

    Departure draw(const Moment& moment, const ui::DebugFacts& facts, const InputQueue& keys, DebugLines& lines);

private:
    enum class Screen : uint8_t { none, menu, settings, chat, picker, inventory, chest, sign, map, box, death, debug };

    void handle_press(Action action, Gaze gaze);
    void use_box_tool(Action action, Gaze gaze);
    void toggle(Screen screen);
    void open(Screen screen);

    void draw_hud(const Moment& moment, const ui::DebugFacts& facts, const InputQueue& keys);
    bool draw_screen(const ui::DebugFacts& facts);
    Departure draw_menu();
    bool draw_inventory();
    bool draw_sign_editor();
    bool draw_box_menu();
    void draw_map(const ui::DebugFacts& facts);

    Services services_;
    const Stay& stay_;
    Belongings& belongings_;
    Screen screen_ = Screen::none;
    bool shows_hud_;

    Messenger messenger_;
    ui::ItemCells cells_;
    ui::Hotbar hotbar_;
    ui::BlockPicker picker_;
    ui::InventoryScreen inventory_;
    ui::SignEditor sign_editor_;
    BlockPos edited_sign_;
    std::optional<ui::MapScreen> map_;
    BoxTool box_tool_;
    BoxTool::Hand box_hand_;
    std::string_view cause_of_death_;
    ui::DebugTools debug_tools_;
};

} // namespace farvox::client
