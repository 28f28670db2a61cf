// Which screen lies over the world (menu, chat, picker, sign, map, debug tools), and what the player asks for on it.
#pragma once

#include "client/app/input_queue.hpp"
#include "client/app/services.hpp"
#include "client/core/session.hpp"
#include "client/ui/chat.hpp"
#include "client/ui/debug/debug_tools.hpp"
#include "client/ui/hotbar.hpp"
#include "client/ui/map_screen.hpp"
#include "client/ui/sign_editor.hpp"

namespace farvox {

enum class Departure : uint8_t { none, to_title, quit };

class GameScreens {
public:
    GameScreens(const Services& services, Session& session, Catalogue catalogue);

    Focus focus() const { return screen_ == Screen::none ? Focus::game : Focus::ui; }
    ui::Hotbar& hotbar() { return hotbar_; }
    const ui::Hotbar& hotbar() const { return hotbar_; }
    const DebugOptions& debug_options() const { return debug_tools_.options(); }

    // False after F1, and for --screenshot.
    bool shows_hud() const { return shows_hud_; }

    // The map hides the world, which then need not be drawn.
    bool covers_world() const { return screen_ == Screen::map; }

    void handle(const InputEvent& event);
    void report(const ClientEvent& event);
    void edit_sign(BlockPos pos, std::string_view text);

    Departure draw(const ui::DebugFacts& facts, const InputQueue& keys, DebugLines& lines);

private:
    enum class Screen : uint8_t { none, menu, settings, chat, picker, sign, map, debug };

    void handle_press(Action action);
    void toggle(Screen screen);
    void close();

    void draw_hud(const ui::DebugFacts& facts, const InputQueue& keys);
    Departure draw_menu();
    void draw_chat();
    void draw_sign_editor();
    void draw_map(const ui::DebugFacts& facts);

    Services services_;
    Session& session_;
    Catalogue catalogue_;
    Screen screen_ = Screen::none;
    bool shows_hud_;

    ui::Hotbar hotbar_;
    ui::Chat chat_;
    ui::SignEditor sign_editor_;
    BlockPos edited_sign_;
    std::optional<ui::MapScreen> map_;
    ui::DebugTools debug_tools_;
};

} // namespace farvox
