// What a server sends, as plain types. protocol/schema/server.fbs says what each means.
#pragma once

#include "common/sim/day_clock.hpp"
#include "common/sim/items/equipment.hpp"
#include "common/sim/movement/movement.hpp"
#include "common/sim/outcome.hpp"
#include "common/voxel/sign.hpp"
#include "common/voxel/sky_height.hpp"
#include "common/voxel/stamp.hpp"
#include "protocol/wire/beam_messages.hpp"
#include "protocol/wire/border_messages.hpp"
#include "protocol/wire/client_messages.hpp"
#include "protocol/wire/command_syntax.hpp"
#include "protocol/wire/entity_messages.hpp"
#include "protocol/wire/preview_messages.hpp"
#include "protocol/wire/sharing_messages.hpp"

namespace farvox {

// Never used twice within one run of a server.
using PlayerId = uint32_t;

enum class GameMode : uint8_t { creative, survival };

// The engine only knows that peaceful has nothing hostile, and that food heals there. Mods give it the rest.
enum class Difficulty : uint8_t { peaceful, normal, hard };

constexpr std::array<std::string_view, 2> mode_names{"creative", "survival"};
constexpr std::array<std::string_view, 3> difficulty_names{"peaceful", "normal", "hard"};

constexpr std::string_view name_of(GameMode mode) {
    return mode_names.at(static_cast<size_t>(mode));
}

constexpr std::string_view name_of(Difficulty difficulty) {
    return difficulty_names.at(static_cast<size_t>(difficulty));
}

struct PlayerInfo {
    PlayerId id = 0;
    std::string name;
    bool is_bot = false;
    Outfit outfit;
    ArmourItems armour{};
};

struct PlayerPose : Pose {
    PlayerId id = 0;
    ItemId held = no_item;
    bool uses_item = false; // holds it up
};

constexpr uint8_t full_health = 20;
constexpr uint8_t full_breath = 15; // seconds

struct StampedPiece {
    PieceKey key;
    Stamp stamp = 0;
};

// The block states, biomes, items, recipes and kinds of entity of a world.
struct Catalogue {
    RegistryPtr blocks;
    std::vector<Biome> biomes;
    ItemBookPtr items;
    EntityKindsPtr entity_kinds = std::make_shared<const EntityKinds>();
};

// Whether states that repeat an earlier block's are left out. A client of 1.0 needs every one.
enum class CatalogueForm : uint8_t { with_runs, every_state };

Bytes encode_catalogue(const Catalogue& catalogue, CatalogueForm form = CatalogueForm::with_runs);

// The same catalogue as `encoded`, in about as many bytes as it differs from `installed`, which its reader must have.
Bytes encode_catalogue_against(ByteView encoded, ByteView installed);
Result<Catalogue> decode_catalogue(ByteView encoded, ByteView installed = {});

namespace message {

struct Welcome {
    PlayerId player = 0;
    Bytes catalogue;
    uint64_t terrain = 0;
    GameMode mode = GameMode::creative;
    Abilities abilities;
    bool is_admin = false;
    int32_t max_view = 0;
    Body body;
    Gaze gaze;
    std::optional<AssetId> assets;
    uint64_t world = 0;
};

// The server's mods have been reloaded. Whatever had a number keeps it.
struct NewContent {
    uint32_t serial = 0;
    Bytes catalogue; // empty if it has not changed
    uint64_t terrain = 0;
    AssetId assets;
};

struct Time {
    DayClock clock;
    bool is_paused = false;
};

struct ViewMoved {
    View view;
};

struct Offer {
    std::vector<StampedPiece> pieces;
};

struct Piece {
    PieceKey key;
    Stamp stamp = 0;
    ByteView data; // points into the sender's piece, or into the received message
    bool more = false;
};

struct MapTile {
    ColumnKey column;
    Bytes colours;
};

struct Unload {
    std::vector<PieceKey> pieces;
};

struct BlocksChanged {
    ChunkKey chunk;
    std::vector<CellEdit> edits;
    std::vector<SkyChange> sky;
    int32_t floor = 0;
};

struct Signs {
    std::vector<Sign> signs;
};

struct Answer {
    RequestId id = 0;
    Outcome outcome = Outcome::accepted;
    std::string text;
    std::optional<ToolReport> report{};
};

struct Saved {
    RequestId through = 0;
};

struct Snapshot {
    uint32_t tick = 0;
    uint32_t next_input = 0;
    Body body;
    std::vector<PlayerPose> players;
    bool is_complete = false;
    uint16_t teleports = 0;
};

struct PlayersJoined {
    std::vector<PlayerInfo> players;
    bool were_here = false;
};

struct PlayerLeft {
    PlayerId player = 0;
};

struct Chat {
    std::string from;
    std::string text;
    bool is_private = false;
};

struct Vitals {
    uint8_t health = full_health;
    uint8_t breath = full_breath;
    std::string harm;  // the name of what has just hurt, if anything has
    bool died = false; // and has been put back at the bed or the spawn, at full health
    std::string attacker;
    std::string death_text;
    std::optional<glm::dvec3> origin{}; // of an attack
};

struct HitLanded {
    enum class Result : uint8_t { hurt, killed, blocked };

    Result result = Result::hurt;
};

struct Slots {
    std::optional<BlockPos> container; // nothing for the player's own
    std::vector<ItemStack> stacks;     // none when the container closes
    ArmourStacks armour{};             // with the player's own
};

struct Rights {
    bool is_admin = false;
};

struct Mode {
    GameMode mode = GameMode::creative;
    bool may_fly = true;
    float speed = 1;
    float jump = 1;
    uint8_t serial = 0;
    bool may_fight = false;
    glm::dvec3 push{0};
    ItemId glider = no_item;
    bool is_spectating = false;
    bool is_inspecting = false;

    // The same to the bit on both sides. `items` must have the glider.
    Abilities abilities(const ItemBook& items) const;

    bool operator==(const Mode&) const = default;
};

struct WorldRules {
    GameMode mode = GameMode::creative;
    Difficulty difficulty = Difficulty::peaceful;

    bool operator==(const WorldRules&) const = default;
};

struct Turn {
    Gaze gaze;
};

struct Commands {
    std::vector<CommandSyntax> commands;
};

struct AssetPart {
    AssetHash hash{};
    ByteView data; // points into the sender's asset, or into the received message
};

} // namespace message

// std::monostate stands for a type that a newer version added.
using ServerMessage =
    std::variant<std::monostate, message::Welcome, message::Time, message::ViewMoved, message::Offer, message::Piece,
                 message::Unload, message::BlocksChanged, message::Signs, message::Answer, message::Saved,
                 message::Snapshot, message::PlayersJoined, message::PlayerLeft, message::Chat, message::Vitals,
                 message::Slots, message::Rights, message::Commands, message::Entities, message::EntityMoves,
                 message::AssetPart, message::Mode, message::Turn, message::WantBlueprint, message::BlueprintPart,
                 message::ToolProgress, Form, message::FormClosed, message::Hud, message::Markers, message::PlaySound,
                 message::EmitParticles, message::NewContent, message::WorldRules, message::HitLanded, message::Ride,
                 message::Beams, message::MapTile, message::Translations, message::Borders, message::Transfer,
                 message::Sharing, message::Preview>;

Bytes encode_message(const ServerMessage& message);

// Safe on any input that is 8-aligned. Sizes, keys, numbers and text are all checked; block states are not.
Result<ServerMessage> decode_server_message(ByteView bytes);

} // namespace farvox
