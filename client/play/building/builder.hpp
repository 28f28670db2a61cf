// The player as a builder: turns keys and clicks into orders for the server's tools, and shows them beforehand.
//
// With a tool in hand, the button that digs marks and drags, and the button that places carries out what is previewed.
#pragma once

#include "client/play/building/blueprint_loader.hpp"
#include "client/play/building/ghost.hpp"
#include "client/play/building/order_preview.hpp"
#include "client/play/building/order_tracker.hpp"
#include "client/play/building/requests.hpp"
#include "client/play/building/tool_guides.hpp"
#include "client/play/services.hpp"

namespace farvox::client {

// Writes a box of the world to a file of that format, and gives the report. It runs on a worker.
using BoxExporter = std::function<Result<std::string>(const Cuboid&, std::string_view extension)>;

struct BuilderSetup {
    MeshTablesPtr tables;
    Path blueprints; // the library's folder
    bool is_local = false;
    BoxExporter exporter; // empty on a server
};

class Builder {
public:
    using Intent = BlockInteraction::Intent;

    Builder(const Services& services, BuilderSetup setup);

    // For a press while no screen is open. Gives false if it is left to the hands.
    bool handle(const InputEvent& press, Client& client, const Intent& intent, TimePoint now);

    // Gives false for an event that is not the answer to an order.
    bool take(const ClientEvent& event, Client& client);

    // Once a frame, in this order. Only the first needs the client.
    void update(Client& client, const InputQueue& keys, const Intent& intent, bool has_world_changed, TimePoint now);
    void update_preview(const ColumnMap& columns, std::span<const ColumnChange> changes);
    BuildingAids aids() const;

    void carry_out(const ToolRequest& request, Client& client);

    // It follows the player's role and mode. If not, why_no_tools() is for the player.
    bool has_tools() const { return has_tools_; }
    std::string_view why_no_tools() const;

    bool holds_tool() const { return state_.tool != BuildTool::hands; }

    // Takes back the first corner of a box or a line, or else puts the tool away.
    void back_out();

    // How often the block in hand has been turned.
    int turn() const { return turn_; }

    const ToolState& state() const { return state_; }
    void adopt(const ToolState& state) { state_ = state; } // of the builder before the catalogue changed
    ToolOptions& options() { return state_.options; }
    const Mix& mix() const { return mix_; }
    std::span<const std::string> tree_kinds() const { return tree_kinds_; }

    // Why a click would be refused, if it would.
    const std::string& trouble() const { return trouble_; }
    const std::optional<Cuboid>& measured() const { return guides_.measured; }
    const OrderPreview& preview() const { return preview_; }

    const OrderTracker& orders() const { return orders_; }
    double progress() const { return progress_; } // of the oldest, from 0 to 1

    const BlueprintLibrary& library() const { return library_; }
    void refresh_library() { report(library_.refresh()); }
    BlueprintLoader& loader() { return loader_; }

    // Takes a blueprint or another game's build from anywhere, to be pasted.
    void open_file(const Path& file) { load_clipboard({"", file}); }

    bool can_export() const { return exporter_ != nullptr; }
    bool is_exporting() const { return export_.is_running(); }

private:
    void follow_rights(const Client& client);
    void plan(const Client& client, const Intent& intent, TimePoint now);

    bool handle_command(Action action, Client& client);
    bool handle_tool(const InputEvent& press, Client& client);
    void mark_corner();
    void click();
    void apply(Client& client);
    void turn_it();

    void send(Client& client, const ToolOrder& order, std::string_view name);
    void copy(Client& client);
    void load_clipboard(const SavedBlueprint& saved);
    void take_clipboard();
    void save_clipboard(const std::string& name);
    void export_box(std::string_view extension);
    void take_export();
    void report(const Result<>& result);

    Services services_;
    bool is_local_;
    bool is_creative_ = false;
    bool has_tools_ = false;
    Client::CommandsPtr commands_; // from which these two are known
    bool may_order_ = false;
    std::vector<std::string> tree_kinds_;

    ToolState state_;
    StateId held_ = air;
    int turn_ = 0;
    Mix mix_;
    std::optional<ToolOrder> order_; // that a click would send
    std::string trouble_;
    std::optional<int> stroke_level_; // where the stroke of a brush began
    TimePoint sent_at_;

    Ghost ghost_;
    OrderPreview preview_;
    ToolGuides guides_;
    OrderTracker orders_;
    double progress_ = 0;

    BlueprintLibrary library_;
    BlueprintLoader loader_{services_.workers};
    BlueprintLoader::Ticket loading_clipboard_; // the next one is either this or that
    BackgroundJob<Result<LoadedBlueprint>> copied_clipboard_;
    BuildTool tool_before_clipboard_ = BuildTool::hands; // if it is still in hand by then, Paste takes its place

    BoxExporter exporter_;
    BackgroundJob<Result<std::string>> export_;
};

} // namespace farvox::client
