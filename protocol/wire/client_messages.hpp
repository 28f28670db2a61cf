// What a client sends, as plain types. protocol/schema/client.fbs says what each means.
#pragma once

#include "common/asset/asset.hpp"
#include "common/base/bytes.hpp"
#include "common/base/result.hpp"
#include "common/entity/pose.hpp"
#include "common/sim/body.hpp"
#include "common/sim/items/inventory.hpp"
#include "common/voxel/view.hpp"
#include "protocol/wire/form_messages.hpp"
#include "protocol/wire/sharing_messages.hpp"
#include "protocol/wire/tool_messages.hpp"

#include <variant>

namespace farvox {

// The block that an item is used on.
struct ItemAim {
    BlockPos pos;
    std::optional<Face> face{}; // by default the likeliest
};

namespace message {

struct Join {
    enum class Arrival : uint8_t { chosen, returning, resuming };

    std::string name;
    ViewSettings view;
    bool is_bot = false;
    bool has_cache = false;
    Outfit outfit;
    std::string password;
    std::optional<AssetHash> catalogue;
    bool shows_forms = false;
    bool takes_runs = true;
    std::optional<AssetHash> installed_catalogue;
    std::string token{};
    Bytes voucher{};
    uint64_t session = 0;
    Arrival arrival = Arrival::chosen;
};

struct SetView {
    ViewSettings view;
};

struct Inputs {
    uint32_t first_sequence = 0;
    std::vector<Input> inputs;
};

struct Want {
    std::vector<PieceKey> pieces;
};

struct SetBlock {
    RequestId id = 0;
    BlockPos pos;
    StateId state = air;
};

struct WriteSign {
    RequestId id = 0;
    BlockPos pos;
    std::string text;
};

struct Say {
    RequestId id = 0;
    std::string text;
};

struct Command {
    RequestId id = 0;
    std::string text;
};

struct SetOutfit {
    Outfit outfit;
};

struct Hold {
    Slot slot = 0;
    ItemId item = no_item;
};

struct StopDigging {
    RequestId dig = 0;
};

struct UseBlock {
    RequestId id = 0;
    BlockPos pos;
};

struct CloseContainer {};

struct MoveItems {
    RequestId id = 0;
    Slot from = 0;
    Slot to = 0;
    ItemStack items;
};

struct Craft {
    RequestId id = 0;
    uint16_t recipe = 0;
    uint16_t times = 1;
    ItemId makes = no_item;
    std::vector<CraftStep> parts; // made first
};

struct Eat {
    RequestId id = 0;
    Slot slot = 0;
};

struct WantAssets {
    std::vector<AssetHash> hashes;
};

struct Pause {
    bool paused = false;
};

struct TouchEntity {
    RequestId id = 0;
    EntityId entity = no_entity;
    bool hits = false;
    Duration seen_at{};
    uint32_t player = 0; // in place of `entity`
};

struct UseItem {
    enum class Phase : uint8_t { press, release, cancel };

    RequestId id = 0;
    Slot slot = 0;
    ItemId item = no_item;
    Phase phase = Phase::press;
    Gaze gaze{};
    std::optional<ItemAim> aim{};
};

struct WantMap {
    std::vector<PieceKey> columns;
};

} // namespace message

// std::monostate stands for a type that a newer version added.
using ClientMessage =
    std::variant<std::monostate, message::Join, message::SetView, message::Inputs, message::Want, message::SetBlock,
                 message::WriteSign, message::Say, message::Command, message::SetOutfit, message::Hold,
                 message::StopDigging, message::UseBlock, message::CloseContainer, message::MoveItems, message::Craft,
                 message::Eat, message::WantAssets, message::Pause, message::UseTool, message::WantBlueprint,
                 message::BlueprintPart, message::AnswerForm, message::CloseForm, message::TouchEntity,
                 message::UseItem, message::WantMap, message::WantTranslation, message::Share>;

Bytes encode_message(const ClientMessage& message);

// Safe on any input that is 8-aligned. Sizes are bounded; what text and positions say is for the receiver to judge.
Result<ClientMessage> decode_client_message(ByteView bytes);

} // namespace farvox
