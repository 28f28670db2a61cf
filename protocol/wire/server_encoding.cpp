// From a server's messages to bytes.

#include "protocol/schema/server_generated.h"
#include "protocol/wire/asset_conversions.hpp"
#include "protocol/wire/conversions.hpp"
#include "protocol/wire/entity_conversions.hpp"
#include "protocol/wire/form_conversions.hpp"
#include "protocol/wire/preview_conversions.hpp"
#include "protocol/wire/server_messages.hpp"
#include "protocol/wire/steady_messages.hpp"
#include "protocol/wire/tool_conversions.hpp"

namespace farvox {
namespace {

using namespace wire;

static_assert(static_cast<int>(fb::Outcome::MAX) == static_cast<int>(Outcome::bad_answer));

fb::Vec3 write_vector(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

fb::Body write_body(const Body& body) {
    return {write_vector(body.position), write_vector(body.velocity), write_stance(body)};
}

// Three causes go by number, and all others by name.
fb::Harm harm_named(std::string_view name) {
    for (const fb::Harm numbered : {fb::Harm::fall, fb::Harm::drowning, fb::Harm::burning}) {
        if (name == fb::EnumNameHarm(numbered)) {
            return numbered;
        }
    }
    return name.empty() ? fb::Harm::none : fb::Harm::other;
}

struct ServerWriter {
    Builder& builder;

    template <typename Table>
    void finish(flatbuffers::Offset<Table> body) {
        builder.Finish(fb::CreateServerMessage(builder, fb::ServerBodyTraits<Table>::enum_value, body.Union()));
    }

    void operator()(std::monostate /*unknown*/) { FARVOX_ASSERT(false); }

    void operator()(const message::Welcome& welcome) {
        const fb::Body body = write_body(welcome.body);
        const fb::Gaze gaze = to_wire(welcome.gaze);
        const auto assets = welcome.assets ? write_asset_id(builder, *welcome.assets) : 0;
        finish(fb::CreateWelcome(builder, welcome.player, builder.CreateVector(welcome.catalogue), welcome.terrain,
                                 static_cast<fb::GameMode>(welcome.mode), welcome.abilities.may_fly, welcome.is_admin,
                                 welcome.max_view, &body, &gaze, assets, welcome.world));
    }

    void operator()(const message::PlaySound& sound) { finish(write_sound(builder, sound)); }
    void operator()(const message::EmitParticles& burst) { finish(write_particles(builder, burst)); }

    void operator()(const message::NewContent& news) {
        const auto assets = write_asset_id(builder, news.assets);
        finish(fb::CreateNewContent(builder, news.serial, builder.CreateVector(news.catalogue), news.terrain, assets));
    }

    void operator()(const message::Time& time) {
        finish(fb::CreateTime(builder, time.clock.time_of_day, time.clock.day_length_s, time.is_paused,
                              time.clock.age_s, static_cast<fb::WeatherSetting>(time.clock.weather)));
    }

    void operator()(const message::ViewMoved& moved) {
        const fb::BlockPos centre = to_wire(moved.view.centre);
        const fb::ViewSettings settings = to_wire(moved.view.settings);
        finish(fb::CreateViewMoved(builder, &centre, &settings, moved.view.focus.zoom, moved.view.focus.yaw,
                                   moved.view.settings.far_detail));
    }

    void operator()(const message::MapTile& tile) {
        const fb::PieceKey column = to_wire(PieceKey{tile.column});
        finish(fb::CreateMapTile(builder, &column, builder.CreateVector(tile.colours)));
    }

    void operator()(const message::Offer& offer) {
        std::vector<fb::PieceKey> untouched;
        std::vector<fb::StampedPiece> edited;
        for (const StampedPiece& piece : offer.pieces) {
            if (piece.stamp == 0) {
                untouched.push_back(to_wire(piece.key));
            } else {
                edited.emplace_back(to_wire(piece.key), piece.stamp);
            }
        }
        finish(fb::CreateOfferDirect(builder, &untouched, &edited));
    }

    void operator()(const message::Piece& piece) {
        const fb::PieceKey key = to_wire(piece.key);
        const auto data = builder.CreateVector(piece.data.data(), piece.data.size());
        finish(fb::CreatePiece(builder, &key, piece.stamp, data, piece.more));
    }

    void operator()(const message::AssetPart& part) {
        const auto hash = write_hash(builder, part.hash);
        finish(fb::CreateAssetPart(builder, hash, builder.CreateVector(part.data.data(), part.data.size())));
    }

    void operator()(const message::Unload& unload) {
        finish(fb::CreateUnload(builder, write_keys(builder, unload.pieces)));
    }

    void operator()(const message::BlocksChanged& changed) {
        const fb::PieceKey chunk = to_wire(PieceKey{changed.chunk.column(), changed.chunk.y});
        const auto edits =
            write_structs(builder, changed.edits, [](CellEdit edit) { return fb::CellEdit(edit.cell, edit.state); });
        const auto sky = write_structs(builder, changed.sky,
                                       [](SkyChange moved) { return fb::SkyChange(moved.column_index, moved.height); });
        finish(fb::CreateBlocksChanged(builder, &chunk, edits, sky, static_cast<int16_t>(changed.floor)));
    }

    void operator()(const message::Signs& signs) {
        finish(fb::CreateSigns(builder, write_tables(builder, signs.signs, [&](const Sign& sign) {
                                   const fb::BlockPos pos = to_wire(sign.pos);
                                   return fb::CreateSign(builder, &pos, builder.CreateString(sign.text));
                               })));
    }

    void operator()(const message::Answer& answer) {
        const auto text = write_if_any(builder, answer.text);
        const auto report = answer.report ? write_tool_report(builder, *answer.report) : 0;
        finish(fb::CreateAnswer(builder, answer.id, static_cast<fb::Outcome>(answer.outcome), text, report));
    }

    void operator()(const message::WantBlueprint& want) { finish(fb::CreateWantBlueprint(builder, want.id)); }
    void operator()(const message::Translations& answer) { finish(write_translations(builder, answer)); }
    void operator()(const message::BlueprintPart& part) { finish(write_blueprint_part(builder, part)); }

    void operator()(const message::ToolProgress& progress) {
        finish(fb::CreateToolProgress(builder, progress.id, progress.percent));
    }

    void operator()(const message::Saved& saved) { finish(fb::CreateSaved(builder, saved.through)); }

    void operator()(const message::Snapshot& snapshot) {
        const fb::Body body = write_body(snapshot.body);
        const auto players = write_structs(builder, snapshot.players, [](const PlayerPose& pose) {
            return fb::PlayerPose(write_vector(pose.position), pose.id, to_wire(pose.gaze), write_stance(pose));
        });
        flatbuffers::Offset<flatbuffers::Vector<ItemId>> held;
        if (std::ranges::any_of(snapshot.players, &PlayerPose::held)) {
            ItemId* first = nullptr;
            held = builder.CreateUninitializedVector(snapshot.players.size(), &first);
            std::ranges::transform(snapshot.players, first, &PlayerPose::held);
        }
        flatbuffers::Offset<flatbuffers::Vector<uint8_t>> using_items;
        if (const auto count = std::ranges::count_if(snapshot.players, &PlayerPose::uses_item); count > 0) {
            uint8_t* next = nullptr;
            using_items = builder.CreateUninitializedVector(static_cast<size_t>(count), &next);
            for (size_t place = 0; place < snapshot.players.size(); ++place) {
                if (snapshot.players[place].uses_item) {
                    *next++ = static_cast<uint8_t>(place);
                }
            }
        }
        finish(fb::CreateSnapshot(builder, snapshot.tick, snapshot.next_input, &body, players, snapshot.is_complete,
                                  snapshot.teleports, held, using_items, snapshot.body.jump_released,
                                  snapshot.body.lift, snapshot.body.heading));
    }

    void operator()(const message::PlayersJoined& joined) {
        const auto players = write_tables(builder, joined.players, [&](const PlayerInfo& player) {
            const fb::Outfit outfit = to_wire(player.outfit);
            const auto armour =
                player.armour != ArmourItems{} ? builder.CreateVector(player.armour.data(), armour_slots) : 0;
            return fb::CreatePlayerInfo(builder, player.id, builder.CreateString(player.name), player.is_bot, &outfit,
                                        armour);
        });
        finish(fb::CreatePlayersJoined(builder, players, joined.were_here));
    }

    void operator()(const message::PlayerLeft& left) { finish(fb::CreatePlayerLeft(builder, left.player)); }

    void operator()(const message::Chat& chat) {
        const auto speaker = builder.CreateString(chat.from);
        finish(fb::CreateChat(builder, speaker, builder.CreateString(chat.text), chat.is_private));
    }

    void operator()(const message::Vitals& vitals) {
        const fb::Harm harm = harm_named(vitals.harm);
        const auto cause = harm == fb::Harm::other ? write_if_any(builder, vitals.harm) : 0;
        const auto attacker = write_if_any(builder, vitals.attacker);
        const fb::Vec3 origin = write_vector(vitals.origin.value_or(glm::dvec3(0)));
        finish(fb::CreateVitals(builder, vitals.health, vitals.breath, harm, vitals.died, cause, attacker,
                                write_if_any(builder, vitals.death_text), vitals.origin ? &origin : nullptr));
    }

    void operator()(const message::HitLanded& hit) {
        finish(fb::CreateHitLanded(builder, static_cast<fb::HitResult>(hit.result)));
    }

    void operator()(const message::Slots& slots) {
        std::vector<flatbuffers::Offset<fb::StackData>> data;
        const size_t count = slots.stacks.size();
        for (size_t index = 0; index < count + armour_slots; ++index) {
            const ItemStack& stack = index < count ? slots.stacks[index] : slots.armour[index - count];
            if (const std::string_view text = stack.data.text(); !text.empty()) {
                data.push_back(fb::CreateStackData(builder, static_cast<uint8_t>(index),
                                                   builder.CreateString(text.data(), text.size())));
            }
        }
        const auto data_list = data.empty() ? 0 : builder.CreateVector(data);
        const fb::BlockPos container = to_wire(slots.container.value_or(BlockPos()));
        const auto write_stack = [](const ItemStack& stack) { return to_wire(stack); };
        const auto stacks = write_structs(builder, slots.stacks, write_stack);
        const bool wears_none = std::ranges::all_of(slots.armour, &ItemStack::empty);
        const auto armour = wears_none ? 0 : write_structs(builder, slots.armour, write_stack);
        finish(fb::CreateSlots(builder, slots.container ? &container : nullptr, stacks, data_list, armour));
    }

    void operator()(const message::Entities& entities) { finish(write_entities(builder, entities)); }
    void operator()(const message::EntityMoves& moves) { finish(write_moves(builder, moves)); }

    void operator()(const Form& form) { finish(write_form(builder, form)); }
    void operator()(const message::FormClosed& closed) { finish(fb::CreateFormClosed(builder, closed.form)); }
    void operator()(const message::Hud& hud) { finish(write_hud(builder, hud)); }
    void operator()(const message::Beams& beams) { finish(write_beams(builder, beams)); }
    void operator()(const message::Borders& borders) { finish(write_borders(builder, borders)); }
    void operator()(const message::Preview& preview) { finish(write_preview(builder, preview)); }
    void operator()(const message::Markers& markers) { finish(write_markers(builder, markers)); }

    void operator()(const message::Transfer& transfer) {
        const auto invitation = builder.CreateString(transfer.invitation);
        const auto voucher = builder.CreateVector(transfer.voucher);
        finish(fb::CreateTransfer(builder, invitation, voucher, builder.CreateString(transfer.label)));
    }

    void operator()(const message::Sharing& sharing) {
        const auto text = [&](const std::string& plain) { return builder.CreateString(plain); };
        const std::array texts{text(sharing.nearby_link), text(sharing.public_link), text(sharing.ipv6_link),
                               text(sharing.problem)};
        finish(fb::CreateSharing(builder, static_cast<fb::Reach>(sharing.reach),
                                 static_cast<fb::RouterState>(sharing.router), texts[0], texts[1], texts[2], texts[3]));
    }

    void operator()(const message::Rights& rights) { finish(fb::CreateRights(builder, rights.is_admin)); }

    void operator()(const message::Mode& mode) {
        const fb::Vec3 push = write_vector(mode.push);
        finish(fb::CreateMode(builder, static_cast<fb::GameMode>(mode.mode), mode.may_fly, mode.speed, mode.jump,
                              mode.serial, mode.may_fight, mode.push != glm::dvec3(0) ? &push : nullptr, mode.glider,
                              mode.is_spectating, mode.is_inspecting));
    }

    void operator()(const message::WorldRules& rules) {
        finish(fb::CreateWorldRules(builder, static_cast<fb::GameMode>(rules.mode),
                                    static_cast<fb::Difficulty>(rules.difficulty)));
    }

    void operator()(const message::Ride& ride) { finish(write_ride(builder, ride)); }

    void operator()(const message::Turn& turn) {
        const fb::Gaze gaze = to_wire(turn.gaze);
        finish(fb::CreateTurn(builder, &gaze));
    }

    void operator()(const message::Commands& list) {
        const auto write_argument = [&](const ArgumentSyntax& argument) {
            const auto choices = builder.CreateVectorOfStrings(argument.choices);
            return fb::CreateArgumentSyntax(builder, builder.CreateString(argument.label),
                                            static_cast<fb::ArgumentKind>(argument.kind), argument.is_optional,
                                            choices);
        };
        const auto write_command = [&](const CommandSyntax& command) {
            const auto arguments = write_tables(builder, command.arguments, write_argument);
            const auto name = builder.CreateString(command.name);
            return fb::CreateCommandSyntax(builder, name, builder.CreateString(command.summary), arguments);
        };
        finish(fb::CreateCommands(builder, write_tables(builder, list.commands, write_command)));
    }
};

} // namespace

ByteView encode_transient(const ServerMessage& message) {
    Builder& builder = fresh_builder();
    std::visit(ServerWriter{builder}, message);
    return bytes_in(builder);
}

// With a builder of its own, since changes are encoded while a transient message waits to follow them.
Bytes encode_message(const ServerMessage& message) {
    thread_local Builder builder;
    builder.Clear();
    std::visit(ServerWriter{builder}, message);
    const ByteView bytes = bytes_in(builder);
    return {bytes.begin(), bytes.end()};
}

} // namespace farvox
