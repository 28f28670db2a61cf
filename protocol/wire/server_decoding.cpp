// From any bytes to a server's messages, with every size and range checked.

#include "common/base/text.hpp"
#include "common/sim/movement/push.hpp"
#include "protocol/schema/server_generated.h"
#include "protocol/wire/asset_conversions.hpp"
#include "protocol/wire/conversions.hpp"
#include "protocol/wire/entity_conversions.hpp"
#include "protocol/wire/form_conversions.hpp"
#include "protocol/wire/limits.hpp"
#include "protocol/wire/preview_conversions.hpp"
#include "protocol/wire/server_messages.hpp"
#include "protocol/wire/steady_messages.hpp"
#include "protocol/wire/tool_conversions.hpp"

namespace farvox {
namespace {

using namespace wire;

class Reader {
public:
    // A Snapshot takes over the memory of `spare_poses`.
    explicit Reader(std::vector<PlayerPose>& spare_poses) : spare_poses_(spare_poses) {}

    Result<ServerMessage> decode(ByteView bytes) {
        const auto* root = verified<fb::ServerMessage>(bytes);
        return root != nullptr ? read_message(*root) : fail("a message does not follow the schema");
    }

private:
    Result<ServerMessage> read_message(const fb::ServerMessage& root) {
        ServerMessage message;
        const auto read_if = [&](const auto* table) {
            if (table != nullptr) {
                message = read(*table);
            }
        };
        read_if(root.body_as_Welcome());
        read_if(root.body_as_Time());
        read_if(root.body_as_ViewMoved());
        read_if(root.body_as_Offer());
        read_if(root.body_as_Piece());
        read_if(root.body_as_Unload());
        read_if(root.body_as_MapTile());
        read_if(root.body_as_Transfer());
        read_if(root.body_as_Sharing());
        read_if(root.body_as_BlocksChanged());
        read_if(root.body_as_Signs());
        read_if(root.body_as_Answer());
        read_if(root.body_as_Saved());
        read_if(root.body_as_Snapshot());
        read_if(root.body_as_PlayersJoined());
        read_if(root.body_as_PlayerLeft());
        read_if(root.body_as_Chat());
        read_if(root.body_as_Vitals());
        read_if(root.body_as_Slots());
        read_if(root.body_as_Rights());
        read_if(root.body_as_Commands());
        read_if(root.body_as_Entities());
        read_if(root.body_as_EntityMoves());
        read_if(root.body_as_PlaySound());
        read_if(root.body_as_EmitParticles());
        read_if(root.body_as_AssetPart());
        read_if(root.body_as_WantBlueprint());
        read_if(root.body_as_BlueprintPart());
        read_if(root.body_as_ToolProgress());
        read_if(root.body_as_Translations());
        read_if(root.body_as_Mode());
        read_if(root.body_as_NewContent());
        read_if(root.body_as_WorldRules());
        read_if(root.body_as_HitLanded());
        read_if(root.body_as_Turn());
        read_if(root.body_as_Ride());
        read_if(root.body_as_Form());
        read_if(root.body_as_FormClosed());
        read_if(root.body_as_Hud());
        read_if(root.body_as_Beams());
        read_if(root.body_as_Borders());
        read_if(root.body_as_Preview());
        read_if(root.body_as_Markers());
        return check_.finish(std::move(message));
    }

    // Written so that NaN fails.
    glm::dvec3 read_vector(const fb::Vec3& vector, double limit) {
        check_.require(std::abs(vector.x()) <= limit && std::abs(vector.y()) <= limit && std::abs(vector.z()) <= limit,
                       "a position or speed is out of range");
        return {vector.x(), vector.y(), vector.z()};
    }

    Body read_body(const fb::Body& body) {
        const glm::dvec3 position = read_vector(body.position(), limits::world_radius_blocks);
        return with_stance(Body{position, read_vector(body.velocity(), limits::reported_blocks_per_second)},
                           body.stance());
    }

    BlockPos read_pos(const fb::BlockPos& pos) {
        check_.require(in_world(from_wire(pos)), "a block is outside the world");
        return from_wire(pos);
    }

    std::string read_lines(const flatbuffers::String* lines) {
        std::string text = check_.text(lines, limits::server_text_bytes);
        check_.require(std::ranges::all_of(split(text, '\n'), is_plain_text), "a text holds control characters");
        return text;
    }

    message::Welcome read(const fb::Welcome& welcome) {
        return {.player = welcome.player(),
                .catalogue = {welcome.catalogue()->data(), welcome.catalogue()->data() + welcome.catalogue()->size()},
                .terrain = welcome.terrain(),
                .mode = welcome.mode() == fb::GameMode::creative ? GameMode::creative : GameMode::survival,
                .abilities = {.may_fly = welcome.may_fly()},
                .is_admin = welcome.is_admin(),
                .max_view = std::clamp(welcome.max_view(), limits::min_view_blocks, limits::max_view_blocks),
                .body = read_body(*welcome.body()),
                .gaze = from_wire(*welcome.gaze()),
                .assets = welcome.assets() != nullptr ? std::optional(read_asset_id(*welcome.assets(), check_))
                                                      : std::nullopt,
                .world = welcome.world()};
    }

    message::NewContent read(const fb::NewContent& news) {
        return {.serial = news.serial(),
                .catalogue = {news.catalogue()->data(), news.catalogue()->data() + news.catalogue()->size()},
                .terrain = news.terrain(),
                .assets = read_asset_id(*news.assets(), check_)};
    }

    message::Time read(const fb::Time& time) {
        const DayClock clock{time.time_of_day(), time.day_length_s(), time.age_s(),
                             std::min(static_cast<WeatherSetting>(time.weather()), WeatherSetting::storm)};
        check_.require(clock.age_s >= 0 && clock.age_s <= DayClock::greatest_age_s, "the world's age is out of range");
        check_.require(clock.time_of_day >= 0 && clock.time_of_day <= 1, "the time of day is out of range");
        check_.require(clock.day_length_s == 0 || clock.day_length_s >= 1, "the day's length is out of range");
        return {clock, time.is_paused()};
    }

    message::ViewMoved read(const fb::ViewMoved& moved) {
        const ViewFocus focus{moved.focus_yaw(), std::clamp<uint8_t>(moved.focus_zoom(), 1, ViewFocus::max_zoom)};
        return {{read_pos(*moved.centre()), from_wire(*moved.settings(), moved.far_detail()), focus}};
    }

    message::MapTile read(const fb::MapTile& tile) {
        const uint8_t* colours = tile.colours()->data();
        const bool fits = check_.require(tile.colours()->size() <= limits::map_tile_bytes, "a tile is too large");
        return {read_key(*tile.column(), check_).column, {colours, colours + (fits ? tile.colours()->size() : 0)}};
    }

    message::Offer read(const fb::Offer& offer) {
        message::Offer result{check_.structs(offer.edited(), limits::keys_per_message, [&](const auto& piece) {
            return StampedPiece{read_key(piece.key(), check_), piece.stamp()};
        })};
        for (const PieceKey& key : read_keys(offer.untouched(), check_)) {
            result.pieces.push_back({key, 0});
        }
        return result;
    }

    message::Piece read(const fb::Piece& piece) {
        return {
            read_key(*piece.key(), check_), piece.stamp(), {piece.data()->data(), piece.data()->size()}, piece.more()};
    }

    message::AssetPart read(const fb::AssetPart& part) {
        return {read_hash(*part.hash(), check_), {part.data()->data(), part.data()->size()}};
    }

    message::Unload read(const fb::Unload& unload) { return {read_keys(unload.pieces(), check_)}; }

    message::BlocksChanged read(const fb::BlocksChanged& changed) {
        const auto read_edit = [&](const fb::CellEdit& edit) {
            check_.require(edit.cell() < chunk_volume, "a cell is outside its chunk");
            return CellEdit{edit.cell(), edit.state()};
        };
        const auto read_sky = [&](const fb::SkyChange& sky) {
            check_.require(sky.column_index() < chunk_area && sky.height() >= limits::world_bottom - 1 &&
                               sky.height() <= limits::world_top,
                           "a sky height is out of range");
            return SkyChange{sky.column_index(), sky.height()};
        };
        const PieceKey key = read_key(*changed.chunk(), check_);
        check_.require(!key.is_column() && in_world(key.column.chunk(changed.floor())), "a change names no chunk");
        return {key.chunk(), check_.structs(changed.edits(), limits::edits_per_message, read_edit),
                check_.structs(changed.sky(), chunk_area, read_sky), changed.floor()};
    }

    message::Signs read(const fb::Signs& signs) {
        return {check_.list(signs.signs(), limits::items_per_message, [&](const fb::Sign& wired) {
            Sign sign{read_pos(*wired.pos()), read_lines(wired.text())};
            check_.require(static_cast<bool>(check_sign_text(sign.text)), "a sign's text is too long");
            return sign;
        })};
    }

    message::Answer read(const fb::Answer& answer) {
        return {answer.id(), outcome_from_number(static_cast<uint8_t>(answer.outcome())), read_lines(answer.text()),
                answer.report() != nullptr ? std::optional(read_tool_report(*answer.report(), check_)) : std::nullopt};
    }

    static message::WantBlueprint read(const fb::WantBlueprint& want) { return {want.id()}; }
    message::BlueprintPart read(const fb::BlueprintPart& part) { return read_blueprint_part(part, check_); }
    message::Translations read(const fb::Translations& answer) { return read_translations(answer, check_); }
    static message::ToolProgress read(const fb::ToolProgress& progress) { return {progress.id(), progress.percent()}; }

    static message::Saved read(const fb::Saved& saved) { return {saved.through()}; }

    message::Snapshot read(const fb::Snapshot& snapshot) {
        std::span<const uint8_t> using_items;
        if (const auto* places = snapshot.using_items();
            places != nullptr && check_.require(places->size() <= limits::players_per_snapshot, "a list is too long")) {
            using_items = {places->data(), places->size()};
        }
        flatbuffers::uoffset_t place = 0;
        const auto read_pose = [&](const fb::PlayerPose& pose) {
            const bool has_item = snapshot.held() != nullptr && place < snapshot.held()->size();
            const ItemId held = has_item ? snapshot.held()->Get(place) : no_item;
            const bool uses_item = std::ranges::count(using_items, place) > 0;
            ++place;
            const glm::dvec3 position = read_vector(pose.position(), limits::world_radius_blocks);
            return PlayerPose{with_stance(Pose{position, from_wire(pose.gaze())}, pose.stance()), pose.player(), held,
                              uses_item};
        };
        Body body = read_body(*snapshot.body());
        body.jump_released = snapshot.jump_released();
        body.heading = snapshot.heading();
        body.lift = snapshot.lift();
        check_.require(body.lift >= 0 && body.lift <= limits::vehicle_speed, "a position or speed is out of range");
        return {snapshot.tick(),
                snapshot.next_input(),
                body,
                check_.structs(snapshot.players(), limits::items_per_message, read_pose, std::move(spare_poses_)),
                snapshot.is_complete(),
                snapshot.teleports()};
    }

    message::PlayersJoined read(const fb::PlayersJoined& joined) {
        const auto read_player = [&](const fb::PlayerInfo& player) {
            PlayerInfo info{player.player(), check_.name(player.name()), player.is_bot(), from_wire(*player.outfit())};
            if (player.armour() != nullptr) {
                std::copy_n(player.armour()->begin(), std::min<size_t>(player.armour()->size(), armour_slots),
                            info.armour.begin());
            }
            return info;
        };
        return {check_.list(joined.players(), limits::items_per_message, read_player), joined.were_here()};
    }

    static message::PlayerLeft read(const fb::PlayerLeft& left) { return {left.player()}; }

    message::Chat read(const fb::Chat& chat) {
        return {check_.name(chat.speaker()), read_lines(chat.text()), chat.is_private()};
    }

    message::Vitals read(const fb::Vitals& vitals) {
        std::string harm = vitals.harm() == fb::Harm::none ? "" : fb::EnumNameHarm(vitals.harm());
        if (vitals.harm() >= fb::Harm::other) {
            harm = check_.name(vitals.cause());
            harm = harm.empty() ? "unknown" : harm;
        }
        return {std::min(vitals.health(), full_health),
                std::min(vitals.breath(), full_breath),
                harm,
                vitals.died(),
                check_.name(vitals.attacker()),
                read_lines(vitals.death_text()),
                vitals.origin() != nullptr
                    ? std::optional(read_vector(*vitals.origin(), 2.0 * limits::world_radius_blocks))
                    : std::nullopt};
    }

    static message::HitLanded read(const fb::HitLanded& hit) {
        return {known_or(hit.result(), message::HitLanded::Result::hurt)};
    }

    message::Slots read(const fb::Slots& slots) {
        const auto read_stack = [](const fb::ItemStack& stack) { return from_wire(stack); };
        message::Slots result{.stacks = check_.structs(slots.stacks(), limits::container_slots, read_stack)};
        if (slots.chest() != nullptr) {
            result.container = read_pos(*slots.chest());
        } else if (slots.armour() != nullptr) {
            std::ranges::copy(check_.structs(slots.armour(), armour_slots, read_stack), result.armour.begin());
        }
        const size_t count = result.stacks.size();
        check_.require(result.container || count == inventory_slots, "the number of slots is wrong");
        if (slots.data() != nullptr &&
            check_.require(slots.data()->size() <= count + armour_slots, "a list is too long")) {
            for (const fb::StackData* wired : *slots.data()) {
                const Result<ItemData> data = ItemData::parse(check_.text(wired->text(), limits::item_data_bytes));
                const size_t index = std::min<size_t>(wired->index(), count + armour_slots - 1);
                ItemStack& stack = index < count ? result.stacks[index] : result.armour[index - count];
                if (check_.require(data && index == wired->index() && !stack.empty(), "a stack's data is malformed")) {
                    stack.data = *data;
                }
            }
        }
        return result;
    }

    message::Entities read(const fb::Entities& entities) { return read_entities(entities, check_); }
    message::EntityMoves read(const fb::EntityMoves& moves) { return read_moves(moves, check_); }
    message::PlaySound read(const fb::PlaySound& sound) { return read_sound(sound, check_); }
    message::EmitParticles read(const fb::EmitParticles& burst) { return read_particles(burst, check_); }

    Form read(const fb::Form& form) { return read_form(form, check_); }
    static message::FormClosed read(const fb::FormClosed& closed) { return {closed.form()}; }
    message::Hud read(const fb::Hud& hud) { return read_hud(hud, check_); }
    message::Beams read(const fb::Beams& beams) { return read_beams(beams, check_); }
    message::Borders read(const fb::Borders& borders) { return read_borders(borders, check_); }
    message::Preview read(const fb::Preview& preview) { return read_preview(preview, check_); }
    message::Markers read(const fb::Markers& markers) { return read_markers(markers, check_); }

    message::Transfer read(const fb::Transfer& transfer) {
        return {check_.text(transfer.invitation(), limits::link_bytes), read_voucher(transfer.voucher(), check_),
                check_.name(transfer.label())};
    }

    message::Sharing read(const fb::Sharing& sharing) {
        const auto link = [&](const flatbuffers::String* text) { return check_.text(text, limits::link_bytes); };
        return {known_or(sharing.reach(), Reach::internet),
                known_or(sharing.router(), RouterState::behind_another),
                link(sharing.nearby_link()),
                link(sharing.public_link()),
                link(sharing.ipv6_link()),
                read_lines(sharing.problem())};
    }

    static message::Rights read(const fb::Rights& rights) { return {rights.is_admin()}; }

    message::Mode read(const fb::Mode& mode) {
        for (const float factor : {mode.speed(), mode.jump()}) {
            check_.require(factor >= 0 && factor <= limits::movement_factor, "a speed is out of range");
        }
        return {known_or(mode.mode(), GameMode::survival),
                mode.may_fly(),
                mode.speed(),
                mode.jump(),
                static_cast<uint8_t>(mode.serial() % mode_serials),
                mode.may_fight(),
                mode.push() != nullptr ? read_vector(*mode.push(), limits::push_speed) : glm::dvec3(0),
                mode.glider(),
                mode.is_spectating(),
                mode.is_inspecting()};
    }

    static message::WorldRules read(const fb::WorldRules& rules) {
        return {known_or(rules.mode(), GameMode::survival), known_or(rules.difficulty(), Difficulty::hard)};
    }

    message::Ride read(const fb::Ride& ride) { return read_ride(ride, check_); }
    static message::Turn read(const fb::Turn& turn) { return {from_wire(*turn.gaze())}; }

    message::Commands read(const fb::Commands& list) {
        size_t choices_left = limits::command_choices;
        const auto read_choice = [&](const flatbuffers::String& choice) { return check_.name(&choice); };
        const auto read_argument = [&](const fb::ArgumentSyntax& wired) {
            ArgumentSyntax argument{check_.name(wired.label()), known_or(wired.kind(), ArgumentKind::word),
                                    wired.is_optional(), check_.list(wired.choices(), choices_left, read_choice)};
            choices_left -= argument.choices.size();
            return argument;
        };
        const auto read_command = [&](const fb::CommandSyntax& command) {
            return CommandSyntax{check_.name(command.name()), check_.name(command.summary()),
                                 check_.list(command.arguments(), limits::command_arguments, read_argument)};
        };
        return {check_.list(list.commands(), limits::command_forms, read_command)};
    }

    std::vector<PlayerPose>& spare_poses_;
    Checker check_;
};

} // namespace

Result<ServerMessage> decode_server_message(ByteView bytes) {
    std::vector<PlayerPose> no_spare;
    return Reader(no_spare).decode(bytes);
}

Result<const ServerMessage*> ServerMessageReader::read(ByteView bytes) {
    Result<ServerMessage> decoded = Reader(std::get<message::Snapshot>(snapshot_).players).decode(bytes);
    FARVOX_TRY(decoded);
    ServerMessage& kept = std::holds_alternative<message::Snapshot>(*decoded) ? snapshot_ : other_;
    kept = *std::move(decoded);
    return &kept;
}

} // namespace farvox
