// What the player may ask for in creative's menu of blocks, tools and blueprints.
#pragma once

#include "client/input/bindings.hpp"
#include "client/play/building/blueprint_library.hpp"
#include "client/play/building/tools.hpp"
#include "common/sim/items/inventory.hpp"

#include <variant>

namespace farvox::client {

namespace request {

struct Hold {
    ItemId item = no_item;
    bool selects_next = false; // so that a row of clicks fills the hotbar
};

struct SelectSlot {
    Slot slot = 0;
};

// It replaces one of that name.
struct SaveHotbar {
    std::string name;
};

struct UseHotbar {
    size_t index = 0;
};

struct DeleteHotbar {
    size_t index = 0;
};

struct ForgetBox {};

struct ExportBox {
    std::string_view extension; // a literal
};

struct SaveBlueprint {
    std::string name;
};

struct PasteBlueprint {
    SavedBlueprint saved;
};

struct RenameBlueprint {
    Path file;
    std::string name;
};

struct DeleteBlueprint {
    Path file;
};

} // namespace request

using HotbarRequest = std::variant<std::monostate, request::Hold, request::SelectSlot, request::SaveHotbar,
                                   request::UseHotbar, request::DeleteHotbar>;

// A tool to take, an action as its key would do it, or one of the others.
using ToolRequest =
    std::variant<std::monostate, BuildTool, Action, request::ForgetBox, request::ExportBox, request::SaveBlueprint,
                 request::PasteBlueprint, request::RenameBlueprint, request::DeleteBlueprint>;

} // namespace farvox::client
