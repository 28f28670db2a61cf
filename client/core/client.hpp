// A player's side of the game, with no thread, clock or graphics of its own. The game and the bots share it.
#pragma once

#include "client/assets/asset_cache.hpp"
#include "client/assets/asset_downloads.hpp"
#include "client/core/events.hpp"
#include "client/core/mod_screens.hpp"
#include "client/core/near_entities.hpp"
#include "client/core/piece_cache.hpp"
#include "client/core/predictor.hpp"
#include "client/core/roster.hpp"
#include "client/core/tool_requests.hpp"
#include "client/core/view_budget.hpp"
#include "client/core/world_copy.hpp"
#include "common/base/pausable_clock.hpp"
#include "protocol/net/client_link.hpp"
#include "protocol/wire/steady_messages.hpp"

#include <deque>
#include <functional>
#include <set>
#include <utility>

namespace farvox::client {

struct ClientOptions {
    std::string name;
    ViewSettings view;
    bool is_bot = false;
    bool record_changes = false; // for whoever calls take_changes()
    std::string cache_folder;    // empty for no cache
    Outfit outfit;
    std::string password;
    bool start_flying = false;  // from the very first step, where the world allows flight
    bool answer_events = true;  // false for an owner who looks answers up, so that they crowd out no other event
    bool block_events = true;   // false for an owner who reads none, since a crowd makes thousands a second
    bool shows_forms = true;    // and the HUD and markers of mods
    bool effect_events = false; // true for an owner who wants to know of sounds and particles
    size_t max_world_bytes = limits::client_world_bytes;
    Bytes installed_catalogue; // see common/asset/installed.hpp; it may be empty

    // As in Join. Like the password, they are sent only once the server has proved its key.
    std::string token{};
    Bytes voucher{};
    uint64_t session = 0;
    message::Join::Arrival arrival = message::Join::Arrival::chosen;

    // For an owner who serves the client just before each tick of its server: it predicts no step ahead of the
    // server's.
    bool is_level_with_server = false;
    std::function<void(const ServerMessage&)> on_message; // hears each before the client does; may be empty
};

enum class Phase : uint8_t {
    connecting, // the handshake runs
    joining,    // the server is proven, and has yet to let the player in
    playing,
    rejoining, // the connection has ended, and another client is to take over
    closed,
};

struct Closure {
    CloseReason reason = CloseReason::connection_lost;
    std::string text; // for users
};

struct OpenContainer {
    BlockPos pos;
    std::vector<ItemStack> stacks; // slot first_container_slot + n is stacks[n]
};

struct Digging {
    BlockPos pos;
    double progress = 0; // from 0 to 1
};

// While the place button is down on it.
struct ItemInUse {
    RequestId press = 0;
    Slot slot = 0;
    ItemId item = no_item;
    TimePoint since;
};

class Client {
public:
    Client(std::unique_ptr<ClientLink> link, ClientOptions options);

    // Call when the link's handle can be read, and once a step. True if it stopped with more to read.
    // With `is_seldom` the next call may come only with the next snapshot, so inputs do not wait for it.
    bool service(TimePoint now, bool is_seldom = false);
    SystemHandle wait_handle() const { return link_->wait_handle(); }

    // What was sent before still arrives if service() is called until idle().
    void leave();
    bool idle() const { return link_->idle(); }

    Phase phase() const;
    const Closure& closure() const { return closure_; } // once closed
    const std::optional<PublicKey>& server_key() const { return server_key_; }
    LinkStats link_stats() const { return link_->stats(); }
    const Address& server_address() const { return link_->server_address(); }
    const ClientOptions& options() const { return options_; }

    // How many clients went before this one in its session. With a new number, nothing that was read before holds.
    uint32_t visit() const { return visit_; }

    // For the Successor. Requests that `earlier` left open are answered as cancelled.
    std::optional<message::Transfer> take_transfer() { return std::exchange(transfer_, std::nullopt); }
    void await_successor() { awaits_successor_ = true; }
    void give_up(Closure closure);
    void succeed(Client& earlier);
    void tell(std::string text); // a line of chat, as if from the server

    // Only a local world's owner is heard.
    void share(const message::Share& wish);
    const message::Sharing& sharing() const { return sharing_; }

    // Oldest first. Past limits::client_events the oldest are dropped, block changes before any other.
    std::vector<ClientEvent> take_events();
    void replace_events(std::span<const ClientEvent> events) { events_.assign(events.begin(), events.end()); }

    // Everything below needs joined(), which stays true after the connection closes.
    bool joined() const { return game_.has_value(); }

    const message::Welcome& welcome() const { return game().welcome; } // its mode, abilities and is_admin stay current
    message::WorldRules rules() const { return game().rules; }
    const WorldCopy& world() const { return game().world; }
    const Predictor& self() const { return game().self; }
    const Roster& others() const { return game().others; }
    const NearEntities& entities() const { return game().entities; }
    const View& view() const { return game().view; } // as the server last granted it
    ViewProgress progress() const;
    DayClock day_clock(TimePoint now) const { return game().clock.after(now - game().clock_read_at); }
    double time_of_day(TimePoint now) const { return day_clock(now).time_of_day; }

    std::vector<ColumnChange> take_changes() { return game().world.take_changes(); }
    void set_input(const Input& input) { game().self.set_input(input); }
    void set_steering(Predictor::Steering steering) { game().self.set_steering(std::move(steering)); }
    void set_view(const ViewSettings& view);

    // Asks that the world stand still, which a server grants only to a local world's owner who is alone in it.
    void ask_for_pause(bool wanted);
    bool is_paused() const { return world_time_.is_paused(); }

    // Real time less the pauses. Every `now` but service()'s is on this clock.
    TimePoint world_time(TimePoint real_now) const { return world_time_.at(real_now); }

    // Nothing is fetched unless the owner asks: an AssetLoader says what to, from welcome().assets and the cache.
    const std::optional<AssetCache>& asset_cache() const { return asset_cache_; }
    void want_assets(std::span<const AssetId> assets);
    std::vector<DownloadedAsset> take_assets() { return game().downloads.take(); }

    // The map that markers reveal. Each column is answered once, while at most limits::wanted_map_tiles are open.
    void want_map(std::span<const ColumnKey> columns);
    std::vector<message::MapTile> take_map_tiles() { return std::exchange(game().map_tiles, {}); }
    size_t open_map_tiles() const { return game().open_map_tiles.size(); }

    // Each request gets one event::Answer, unless the connection closes first. An edit that check_edit allows shows
    // in world() at once, and is taken back if the server refuses it. Air digs.
    RequestId set_block(BlockPos pos, StateId state);
    RequestId write_sign(BlockPos pos, std::string text);
    RequestId say(std::string text);
    RequestId command(std::string text); // without the slash

    // The building tools. What check_order refuses is answered at once, and so is one past limits::waiting_tools.
    RequestId use_tool(ToolOrder order);
    RequestId copy(order::Copy copy);                           // once that is accepted, take_blueprint() has the copy
    RequestId paste(order::Paste paste, SharedBytes blueprint); // encoded; it is sent only if the server lacks it
    SharedBytes take_blueprint(RequestId copy) { return tools_.take_blueprint(copy); } // null the second time
    std::optional<double> tool_progress() const { return tools_.progress(); }          // nothing while none is open

    // Asks what another game's names mean. Nothing while the last such request is open, or if it is too soon.
    std::optional<RequestId> translate(message::WantTranslation want);
    std::optional<message::Translations> take_translations(RequestId id) { return tools_.take_translations(id); }

    // Those that the player may use, as the server last told them. The pointer changes whenever the list does.
    using CommandsPtr = std::shared_ptr<const std::vector<CommandSyntax>>;
    const CommandsPtr& commands() const { return game().commands; }

    // In survival, digging takes dig_time() with what is held, and is answered when it is done. Later requests to
    // change blocks or items wait their turn behind it. stop_digging() cancels every dig that has not ended.
    std::optional<Digging> digging(TimePoint now) const;
    void stop_digging();

    RequestId use_block(BlockPos pos); // swings a door, opens a chest, or makes a bed the place to respawn
    RequestId move_items(Slot from, Slot to, uint16_t count); // `to` may be other_side or the_ground
    RequestId craft(uint16_t recipe, uint16_t times = 1);     // by its place in ItemBook::recipes()
    RequestId craft(std::span<const CraftStep> steps);        // all of them or none
    RequestId eat(Slot slot);
    RequestId use_entity(EntityId entity);
    void hold(Slot slot, ItemId in_creative = no_item); // any of the inventory's
    void close_container();
    void set_outfit(const Outfit& outfit);

    // A blow lowers what is held up, and the server refuses one that comes before blow_readiness() is 1.
    RequestId hit_entity(EntityId entity);
    RequestId hit_player(PlayerId player);
    double blow_readiness(TimePoint now) const;
    Weapon weapon() const;
    bool is_inspecting() const { return game().is_inspecting; } // a click only asks for a block's history
    bool may_fight() const { return game().may_fight; }         // other players

    // An item that is used by holding stays in use until it is released or cancelled, or the server refuses it.
    RequestId use_item(Slot slot, ItemId item, Gaze gaze, std::optional<ItemAim> aim = {});
    RequestId end_item_use(message::UseItem::Phase phase, Gaze gaze, std::optional<ItemAim> aim = {});
    const std::optional<ItemInUse>& item_in_use() const { return game().item_in_use; }
    double charge(TimePoint now) const; // from 0 to 1, over that item's `hold_seconds`

    // As the server last told them. Placing a block in survival takes its item from any slot, the held one first.
    const ItemBook& items() const { return *world().catalogue().items; }
    const std::vector<ItemStack>& inventory() const { return game().inventory; }
    const std::optional<OpenContainer>& container() const { return game().container; }
    const message::Vitals& vitals() const { return game().vitals; }
    const ArmourStacks& armour() const { return game().armour; }
    Slot held_slot() const { return game().held.slot; }
    ItemId held_item() const;

    // Inputs that `values` lacks count as the form has them. `seen` is the form as the player saw it.
    const ModScreens& screens() const { return game().screens; }
    RequestId answer_form(const Form& seen, std::string widget, WidgetValues values = {});
    void close_form(uint32_t id);

    // The answer to one of the last limits::open_requests that were answered.
    std::optional<event::Answer> answer(RequestId id) const;
    size_t unanswered() const { return open_requests_.size(); }

    // Whether every edit is answered, and the accepted ones are on the server's disk.
    bool all_saved() const;

private:
    struct Dig {
        RequestId id = 0;
        BlockPos pos;
        TimePoint starts_at;
        TimePoint ends_at;
    };

    struct Blow {
        RequestId id = 0;
        TimePoint at;
        TimePoint ready_at;
    };

    struct Game {
        Game(message::Welcome welcomed, Catalogue catalogue, const ClientOptions& options, TimePoint now);

        message::Welcome welcome;
        message::WorldRules rules;
        WorldCopy world;
        Predictor self;
        Roster others;
        NearEntities entities;
        View view;
        bool view_granted = false;
        DayClock clock;
        TimePoint clock_read_at;
        std::vector<ItemStack> inventory = std::vector<ItemStack>(inventory_slots);
        bool inventory_known = false;
        uint32_t content_serial = 0;
        std::optional<OpenContainer> container;
        ModScreens screens;
        message::Vitals vitals;
        message::Hold held;
        ArmourStacks armour;
        std::optional<ItemInUse> item_in_use;
        Blow last_blow;
        bool may_fight = false;
        bool is_inspecting = false;
        CommandsPtr commands = std::make_shared<const std::vector<CommandSyntax>>();
        std::deque<Dig> digs;
        std::optional<PieceCache> cache;
        AssetDownloads downloads;
        std::set<ColumnKey> open_map_tiles;
        std::vector<message::MapTile> map_tiles;
        std::array<Bytes, 2> partial_piece; // of level 0 and of the far levels
    };

    Game& game();
    const Game& game() const;

    void join(const PublicKey& server_key);
    void close(CloseReason reason, std::string text);
    void send(Channel channel, const ClientMessage& message);
    void send_inputs();
    void push_event(ClientEvent event);

    // Sends a request that changes the world or the inventory.
    template <typename Request>
    RequestId act(Request request) {
        request.id = ++last_request_;
        if (open_request(request.id, true)) {
            send_inputs(); // so that the server judges it from where the player is now
            send(Channel::world, request);
            link_->flush();
        }
        return request.id;
    }

    // client_requests.cpp
    bool open_request(RequestId id, bool is_edit, const Result<>& text_check = {});
    void finish_digs();
    void deliver_answer(event::Answer answer);

    // client_arms.cpp
    RequestId send_blow(message::TouchEntity touch);
    void take_back_refused(RequestId id);
    Result<> handle(const message::HitLanded& hit);

    // client_tools.cpp
    RequestId send_tool(ToolOrder order, SharedBytes upload, bool download);
    Result<> handle(const message::WantBlueprint& want);
    Result<> handle(const message::BlueprintPart& part);
    Result<> handle(const message::ToolProgress& progress);
    Result<> handle(const message::Translations& answer) { return tools_.receive(answer); }

    // client_travel.cpp
    Result<> handle(const message::Sharing& sharing);
    Result<> handle(const message::Transfer& transfer);

    // client_receive.cpp
    Result<> receive(ByteView bytes);
    Result<> handle(std::monostate unknown);
    Result<> handle(const message::Welcome& welcome);
    Result<> handle(const message::NewContent& news);
    Result<> handle(const message::Time& time);
    Result<> handle(const message::ViewMoved& moved);
    Result<> handle(const message::Offer& offer);
    Result<> handle(const message::Piece& piece);
    Result<> handle(const message::AssetPart& part);
    Result<> handle(const message::Unload& unload);
    Result<> handle(const message::MapTile& tile);
    Result<> handle(const message::BlocksChanged& changed);
    Result<> handle(const message::Signs& signs);
    Result<> handle(const message::Answer& answer);
    Result<> handle(const message::Saved& saved);
    Result<> handle(const message::Snapshot& snapshot);
    Result<> handle(const message::PlayersJoined& joined);
    Result<> handle(const message::PlayerLeft& left);
    Result<> handle(const message::Chat& chat);
    Result<> handle(const message::Vitals& vitals);
    Result<> handle(const message::Slots& slots);
    Result<> handle(const message::Rights& rights);
    Result<> handle(const Form& form);
    Result<> handle(const message::FormClosed& closed);
    Result<> handle(const message::Beams& changes);
    Result<> handle(const message::Borders& changes);
    Result<> handle(const message::Preview& preview);
    Result<> handle(const message::Hud& changes);
    Result<> handle(const message::Markers& changes);
    Result<> handle(const message::Mode& mode);
    Result<> handle(const message::WorldRules& rules);
    Result<> handle(const message::Turn& turn);
    Result<> handle(const message::Ride& ride);
    Result<> handle(const message::Entities& changes);
    Result<> handle(const message::EntityMoves& moves);
    Result<> handle(const message::PlaySound& sound);
    Result<> handle(const message::EmitParticles& burst);
    Result<> handle(const message::Commands& list);

    std::unique_ptr<ClientLink> link_;
    ClientOptions options_;
    ViewBudget view_budget_{options_.max_world_bytes};
    ServerMessageReader reader_;
    ClientMessage inputs_ = message::Inputs(); // kept for its memory
    std::optional<PublicKey> server_key_;
    std::optional<AssetCache> asset_cache_;
    std::optional<Bytes> kept_catalogue_; // until the welcome
    std::optional<Game> game_;
    bool closed_ = false;
    Closure closure_;
    bool awaits_successor_ = false;
    uint32_t visit_ = 0;
    std::optional<message::Transfer> transfer_;
    message::Sharing sharing_;
    TimePoint real_now_;
    TimePoint now_; // by world_time_
    PausableClock world_time_;
    bool wants_pause_ = false;
    size_t pieces_this_service_ = 0;
    std::deque<ClientEvent> events_;

    RequestId last_request_ = 0;
    RequestId last_accepted_edit_ = 0;
    RequestId saved_through_ = 0;
    std::set<RequestId> open_requests_;
    std::set<RequestId> open_edits_;
    std::deque<event::Answer> answers_;
    ToolRequests tools_;
};

} // namespace farvox::client
