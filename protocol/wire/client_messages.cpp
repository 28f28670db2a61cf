#include "protocol/wire/client_messages.hpp"

#include "common/sim/limits.hpp"
#include "protocol/schema/client_generated.h"
#include "protocol/wire/asset_conversions.hpp"
#include "protocol/wire/conversions.hpp"
#include "protocol/wire/form_conversions.hpp"
#include "protocol/wire/limits.hpp"
#include "protocol/wire/steady_messages.hpp"
#include "protocol/wire/tool_conversions.hpp"

namespace farvox {
namespace {

using namespace wire;

std::optional<AssetHash> read_hash_if_any(const flatbuffers::Vector<uint8_t>* wired, Checker& check) {
    return wired != nullptr ? std::optional(read_hash(*wired, check)) : std::nullopt;
}

constexpr int mode_serial_shift = 4; // within the buttons

fb::Input write_input(const Input& input) {
    const auto flag = [](bool down, fb::Buttons button) { return down ? button : fb::Buttons::NONE; };
    return {to_wire(input.gaze), input.forward, input.right, input.fly_speed,
            flag(input.jump, fb::Buttons::jump) | flag(input.sneak, fb::Buttons::sneak) |
                flag(input.sprint, fb::Buttons::sprint) | flag(input.fly, fb::Buttons::fly) |
                static_cast<fb::Buttons>(input.mode_serial << mode_serial_shift)};
}

Input read_input(const fb::Input& input) {
    const auto down = [&](fb::Buttons button) { return (input.buttons() & button) != fb::Buttons::NONE; };
    return {.forward = input.forward(),
            .right = input.right(),
            .gaze = from_wire(input.gaze()),
            .fly_speed = input.fly_speed(),
            .jump = down(fb::Buttons::jump),
            .sneak = down(fb::Buttons::sneak),
            .sprint = down(fb::Buttons::sprint),
            .fly = down(fb::Buttons::fly),
            .mode_serial = static_cast<uint8_t>(static_cast<uint8_t>(input.buttons()) >> mode_serial_shift)};
}

struct ClientWriter {
    Builder& builder;

    template <typename Table>
    void finish(flatbuffers::Offset<Table> body) {
        builder.Finish(fb::CreateClientMessage(builder, fb::ClientBodyTraits<Table>::enum_value, body.Union()));
    }

    void operator()(std::monostate /*unknown*/) { FARVOX_ASSERT(false); }

    void operator()(const message::Join& join) {
        const fb::ViewSettings view = to_wire(join.view);
        const fb::Outfit outfit = to_wire(join.outfit);
        const auto name = builder.CreateString(join.name);
        const auto password = builder.CreateString(join.password);
        const auto catalogue = join.catalogue ? write_hash(builder, *join.catalogue) : 0;
        const auto installed = join.installed_catalogue ? write_hash(builder, *join.installed_catalogue) : 0;
        const auto token = builder.CreateString(join.token);
        const auto voucher = builder.CreateVector(join.voucher);
        finish(fb::CreateJoin(builder, name, &view, join.is_bot, join.has_cache, &outfit, password, catalogue,
                              join.shows_forms, join.takes_runs, installed, join.view.far_detail, token, voucher,
                              join.session, static_cast<fb::Arrival>(join.arrival)));
    }

    void operator()(const message::Share& share) {
        const auto address = builder.CreateString(share.address);
        finish(fb::CreateShare(builder, static_cast<fb::Reach>(share.reach), address, share.revokes));
    }

    void operator()(const message::SetView& set) {
        const fb::ViewSettings view = to_wire(set.view);
        finish(fb::CreateSetView(builder, &view, set.view.far_detail));
    }

    void operator()(const message::Inputs& inputs) {
        finish(fb::CreateInputs(builder, inputs.first_sequence, write_structs(builder, inputs.inputs, write_input)));
    }

    void operator()(const message::Want& want) { finish(fb::CreateWant(builder, write_keys(builder, want.pieces))); }

    void operator()(const message::WantMap& want) {
        finish(fb::CreateWantMap(builder, write_keys(builder, want.columns)));
    }

    void operator()(const message::WantAssets& want) {
        Bytes hashes;
        for (const AssetHash& hash : want.hashes) {
            hashes.insert(hashes.end(), hash.begin(), hash.end());
        }
        finish(fb::CreateWantAssets(builder, builder.CreateVector(hashes)));
    }

    void operator()(const message::SetBlock& set) {
        const fb::BlockPos pos = to_wire(set.pos);
        finish(fb::CreateSetBlock(builder, set.id, &pos, set.state));
    }

    void operator()(const message::WriteSign& sign) {
        const fb::BlockPos pos = to_wire(sign.pos);
        finish(fb::CreateWriteSign(builder, sign.id, &pos, builder.CreateString(sign.text)));
    }

    void operator()(const message::Say& say) { finish(fb::CreateSay(builder, say.id, builder.CreateString(say.text))); }

    void operator()(const message::Command& command) {
        finish(fb::CreateCommand(builder, command.id, builder.CreateString(command.text)));
    }

    void operator()(const message::SetOutfit& set) {
        const fb::Outfit outfit = to_wire(set.outfit);
        finish(fb::CreateSetOutfit(builder, &outfit));
    }

    void operator()(const message::Hold& hold) { finish(fb::CreateHold(builder, hold.slot, hold.item)); }

    void operator()(const message::StopDigging& stop) { finish(fb::CreateStopDigging(builder, stop.dig)); }

    void operator()(const message::UseBlock& use) {
        const fb::BlockPos pos = to_wire(use.pos);
        finish(fb::CreateUseBlock(builder, use.id, &pos));
    }

    void operator()(const message::CloseContainer& /*close*/) { finish(fb::CreateCloseChest(builder)); }

    void operator()(const message::MoveItems& move) {
        const fb::ItemStack items = to_wire(move.items);
        finish(fb::CreateMoveItems(builder, move.id, move.from, move.to, &items));
    }

    void operator()(const message::Craft& craft) {
        const auto write_part = [](const CraftStep& part) {
            return fb::CraftPart(part.recipe, part.times, part.makes);
        };
        const auto parts = craft.parts.empty() ? 0 : write_structs(builder, craft.parts, write_part);
        finish(fb::CreateCraft(builder, craft.id, craft.recipe, craft.times, craft.makes, parts));
    }

    void operator()(const message::UseTool& use) { finish(write_tool(builder, use)); }
    void operator()(const message::WantBlueprint& want) { finish(fb::CreateWantBlueprint(builder, want.id)); }
    void operator()(const message::WantTranslation& want) { finish(write_translation_wish(builder, want)); }
    void operator()(const message::BlueprintPart& part) { finish(write_blueprint_part(builder, part)); }

    void operator()(const message::TouchEntity& touch) {
        finish(fb::CreateTouchEntity(builder, touch.id, touch.entity, touch.hits,
                                     std::max(touch.seen_at, Duration()) / std::chrono::milliseconds(1), touch.player));
    }

    void operator()(const message::UseItem& use) {
        const ItemAim aim = use.aim.value_or(ItemAim());
        const fb::Gaze gaze = to_wire(use.gaze);
        const fb::BlockPos pos = to_wire(aim.pos);
        finish(fb::CreateUseItem(builder, use.id, use.slot, use.item, static_cast<fb::UsePhase>(use.phase), &gaze,
                                 use.aim ? &pos : nullptr, aim.face ? static_cast<uint8_t>(*aim.face) : UINT8_MAX));
    }

    void operator()(const message::Pause& pause) { finish(fb::CreatePause(builder, pause.paused)); }

    void operator()(const message::AnswerForm& answer) { finish(write_form_answer(builder, answer)); }
    void operator()(const message::CloseForm& close) { finish(fb::CreateCloseForm(builder, close.form)); }

    void operator()(const message::Eat& eat) { finish(fb::CreateEat(builder, eat.id, eat.slot)); }
};

std::vector<AssetHash> read_hashes(const flatbuffers::Vector<uint8_t>& wired, Checker& check) {
    constexpr size_t size = sizeof(AssetHash);
    const bool is_sound = check.require(wired.size() % size == 0, "a hash has the wrong length") &&
                          check.require(wired.size() / size <= limits::keys_per_message, "a list is too long");
    std::vector<AssetHash> hashes(is_sound ? wired.size() / size : 0);
    for (size_t place = 0; place < hashes.size(); ++place) {
        std::copy_n(wired.data() + place * size, size, hashes[place].begin());
    }
    return hashes;
}

message::UseItem read_item_use(const fb::UseItem& wired) {
    message::UseItem use{wired.id(), wired.slot(), wired.item(),
                         known_or(wired.phase(), message::UseItem::Phase::cancel), from_wire(*wired.gaze())};
    if (wired.pos() != nullptr) {
        use.aim = {from_wire(*wired.pos()),
                   wired.face() < face_count ? std::optional(static_cast<Face>(wired.face())) : std::nullopt};
    }
    return use;
}

ClientMessage read_building(const fb::ClientMessage& root, Checker& check) {
    if (const auto* use = root.body_as_UseTool()) {
        return read_tool(*use, check);
    }
    if (const auto* want = root.body_as_WantBlueprint()) {
        return message::WantBlueprint{want->id()};
    }
    if (const auto* want = root.body_as_WantTranslation()) {
        return read_translation_wish(*want, check);
    }
    if (const auto* part = root.body_as_BlueprintPart()) {
        return read_blueprint_part(*part, check);
    }
    return {};
}

message::Craft read_craft(const fb::Craft& wired, Checker& check) {
    message::Craft craft{wired.id(), wired.recipe(), wired.times(), wired.makes()};
    if (wired.parts() != nullptr) {
        craft.parts = check.structs(wired.parts(), limits::craft_parts, [](const fb::CraftPart& part) {
            return CraftStep{part.recipe(), part.times(), part.makes()};
        });
    }
    return craft;
}

ClientMessage read_survival(const fb::ClientMessage& root, Checker& check) {
    if (const auto* hold = root.body_as_Hold()) {
        check.require(hold->slot() < inventory_slots, "the held slot is not in the inventory");
        return message::Hold{hold->slot(), hold->item()};
    }
    if (const auto* stop = root.body_as_StopDigging()) {
        return message::StopDigging{stop->dig()};
    }
    if (const auto* use = root.body_as_UseBlock()) {
        return message::UseBlock{use->id(), from_wire(*use->pos())};
    }
    if (root.body_as_CloseChest() != nullptr) {
        return message::CloseContainer();
    }
    if (const auto* move = root.body_as_MoveItems()) {
        return message::MoveItems{move->id(), move->source(), move->target(), from_wire(*move->items())};
    }
    if (const auto* craft = root.body_as_Craft()) {
        return read_craft(*craft, check);
    }
    if (const auto* touch = root.body_as_TouchEntity()) {
        constexpr auto latest_ms = static_cast<uint64_t>(Duration::max() / std::chrono::milliseconds(1));
        return message::TouchEntity{touch->id(), touch->entity(), touch->hits(),
                                    std::chrono::milliseconds(std::min(touch->seen_at_ms(), latest_ms)),
                                    touch->player()};
    }
    if (const auto* use = root.body_as_UseItem()) {
        return read_item_use(*use);
    }
    if (const auto* eat = root.body_as_Eat()) {
        return message::Eat{eat->id(), eat->slot()};
    }
    return read_building(root, check);
}

ClientMessage read_body(const fb::ClientMessage& root, Checker& check, std::vector<Input>& spare) {
    if (const auto* inputs = root.body_as_Inputs()) {
        return message::Inputs{inputs->first_sequence(), check.structs(inputs->inputs(), limits::inputs_per_message,
                                                                       read_input, std::move(spare))};
    }
    if (const auto* set = root.body_as_SetBlock()) {
        return message::SetBlock{set->id(), from_wire(*set->pos()), set->state()};
    }
    if (const auto* want = root.body_as_Want()) {
        return message::Want{read_keys(want->pieces(), check)};
    }
    if (const auto* want = root.body_as_WantMap()) {
        return message::WantMap{read_keys(want->columns(), check)};
    }
    if (const auto* want = root.body_as_WantAssets()) {
        return message::WantAssets{read_hashes(*want->hashes(), check)};
    }
    if (const auto* join = root.body_as_Join()) {
        return message::Join{check.text(join->name(), limits::client_text_bytes),
                             from_wire(*join->view(), join->far_detail()),
                             join->is_bot(),
                             join->has_cache(),
                             join->outfit() != nullptr ? from_wire(*join->outfit()) : Outfit(),
                             check.text(join->password(), limits::client_text_bytes),
                             read_hash_if_any(join->catalogue(), check),
                             join->shows_forms(),
                             join->takes_runs(),
                             read_hash_if_any(join->installed_catalogue(), check),
                             check.text(join->token(), limits::client_text_bytes),
                             read_voucher(join->voucher(), check),
                             join->session(),
                             known_or(join->arrival(), message::Join::Arrival::resuming)};
    }
    if (const auto* share = root.body_as_Share()) {
        check.require(share->reach() <= fb::Reach::internet, "a reach is unknown");
        return message::Share{static_cast<Reach>(share->reach()), check.text(share->address(), limits::link_bytes),
                              share->revokes()};
    }
    if (const auto* set = root.body_as_SetView()) {
        return message::SetView{from_wire(*set->view(), set->far_detail())};
    }
    if (const auto* sign = root.body_as_WriteSign()) {
        return message::WriteSign{sign->id(), from_wire(*sign->pos()),
                                  check.text(sign->text(), limits::client_text_bytes)};
    }
    if (const auto* say = root.body_as_Say()) {
        return message::Say{say->id(), check.text(say->text(), limits::client_text_bytes)};
    }
    if (const auto* command = root.body_as_Command()) {
        return message::Command{command->id(), check.text(command->text(), limits::client_text_bytes)};
    }
    if (const auto* set = root.body_as_SetOutfit()) {
        return message::SetOutfit{from_wire(*set->outfit())};
    }
    if (const auto* answer = root.body_as_AnswerForm()) {
        return read_form_answer(*answer, check);
    }
    if (const auto* close = root.body_as_CloseForm()) {
        return message::CloseForm{close->form()};
    }
    if (const auto* pause = root.body_as_Pause()) {
        return message::Pause{pause->paused()};
    }
    return read_survival(root, check);
}

// Inputs take over the memory of `spare`.
Result<ClientMessage> decode_reusing(ByteView bytes, std::vector<Input>& spare) {
    const auto* root = verified<fb::ClientMessage>(bytes);
    if (root == nullptr) {
        return fail("a message does not follow the schema");
    }
    Checker check;
    return check.finish(read_body(*root, check, spare));
}

} // namespace

ByteView encode_transient(const ClientMessage& message) {
    Builder& builder = fresh_builder();
    std::visit(ClientWriter{builder}, message);
    return bytes_in(builder);
}

Bytes encode_message(const ClientMessage& message) {
    const ByteView bytes = encode_transient(message);
    return {bytes.begin(), bytes.end()};
}

Result<ClientMessage> decode_client_message(ByteView bytes) {
    std::vector<Input> no_spare;
    return decode_reusing(bytes, no_spare);
}

Result<const ClientMessage*> ClientMessageReader::read(ByteView bytes) {
    Result<ClientMessage> decoded = decode_reusing(bytes, std::get<message::Inputs>(inputs_).inputs);
    FARVOX_TRY(decoded);
    ClientMessage& kept = std::holds_alternative<message::Inputs>(*decoded) ? inputs_ : other_;
    kept = *std::move(decoded);
    return &kept;
}

} // namespace farvox
