// One input that is past a limit of docs/limits.md is refused, with its cause.

#include "client/core/world_copy.hpp"
#include "common/base/compression.hpp"
#include "common/base/text.hpp"
#include "common/building/limits.hpp"
#include "common/entity/limits.hpp"
#include "common/sim/limits.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "common/voxel/column_codec.hpp"
#include "protocol/net/control_messages.hpp"
#include "protocol/net/enet_transport.hpp"
#include "protocol/net/known_servers.hpp"
#include "protocol/wire/limits.hpp"
#include "server/app/settings_file.hpp"
#include "server/content/blocks.hpp"
#include "server/content/item_files.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "server/editing/limits.hpp"
#include "server/moderation/limits.hpp"
#include "server/terrain/generator.hpp"
#include "tests/fuzz/rig/samples.hpp"
#include "tests/fuzz/rig/small_server.hpp"
#include "tests/support/mod_writer.hpp"
#include "tests/unit/limits/capped.hpp"

#include <enet/enet.h>

namespace farvox {

using namespace client;
using namespace server;

namespace {

std::string repeated(std::string_view text, size_t count) {
    std::string all;
    for (size_t n = 0; n < count; ++n) {
        all += fmt::format(fmt::runtime(text), n);
    }
    return all;
}

std::string longer_than(size_t bytes) {
    std::string text(bytes + 1, 'a');
    return text;
}

template <typename T>
std::vector<T> more_than(size_t count) {
    return std::vector<T>(count + 1);
}

TEST(PastALimit, AFieldOfAClientsMessage) {
    capped([] {
        const auto sent = [](const ClientMessage& message) { return decode_client_message(encode_message(message)); };
        const std::string text = longer_than(limits::client_text_bytes);
        for (const ClientMessage& message :
             std::vector<ClientMessage>{message::Join{text}, message::Join{.password = text}, message::Say{1, text},
                                        message::Command{1, text}, message::WriteSign{1, {}, text}}) {
            refused(sent(message), "text is too long");
        }
        refused(sent(message::Inputs{0, more_than<Input>(limits::inputs_per_message)}), "list is too long");
        for (const ClientMessage& message : std::vector<ClientMessage>{
                 message::Want{more_than<PieceKey>(limits::keys_per_message)},
                 message::WantMap{more_than<PieceKey>(limits::keys_per_message)},
                 message::WantAssets{more_than<AssetHash>(limits::keys_per_message)},
                 message::WantTranslation{.blocks = more_than<std::string>(limits::translated_names)},
                 message::WantTranslation{.blocks = {longer_than(limits::translated_text_bytes)}},
                 message::Craft{.parts = more_than<CraftStep>(limits::craft_parts)},
                 message::Join{.voucher = more_than<uint8_t>(limits::voucher_bytes)},
                 message::Share{.address = longer_than(limits::link_bytes)},
                 message::UseTool{1, order::Fill{.only = more_than<StateId>(limits::replaced_states)}}}) {
            refused(sent(message), "is too long");
        }
        refused(sent(message::BlueprintPart{1, limits::blueprint_bytes + 1, {1}}), "malformed");
        refused(
            sent(message::BlueprintPart{1, limits::blueprint_bytes, more_than<uint8_t>(limits::blueprint_part_bytes)}),
            "malformed");

        refused(check_player_name(longer_than(limits::name_characters)), "characters");
        refused(check_chat_text(longer_than(limits::chat_characters)), "characters");
        refused(check_sign_text(longer_than(limits::sign_line_characters)), "characters");
        refused(check_sign_text(repeated("a\n", limits::sign_lines) + "a"), "lines");
    });
}

TEST(PastALimit, AFieldOfAServersMessage) {
    capped([] {
        const auto sent = [](const ServerMessage& message) { return decode_server_message(encode_message(message)); };
        for (const ServerMessage& message : std::vector<ServerMessage>{
                 message::Offer{more_than<StampedPiece>(limits::keys_per_message)},
                 message::Unload{more_than<PieceKey>(limits::keys_per_message)},
                 message::BlocksChanged{{}, more_than<CellEdit>(limits::edits_per_message)},
                 message::Signs{more_than<Sign>(limits::items_per_message)},
                 message::PlayersJoined{more_than<PlayerInfo>(limits::items_per_message)},
                 message::Snapshot{.players = more_than<PlayerPose>(limits::items_per_message)},
                 message::Entities{.hidden = more_than<EntityId>(limits::known_entities)},
                 message::Entities{.shown = more_than<EntityState>(limits::entities_per_message)},
                 message::Commands{more_than<CommandSyntax>(limits::command_forms)},
                 message::Commands{{{.arguments = more_than<ArgumentSyntax>(limits::command_arguments)}}},
                 message::Commands{{{.arguments = {{.choices = more_than<std::string>(limits::command_choices)}}}}},
                 message::Preview{more_than<BlockEdit>(limits::preview_blocks)},
                 message::Preview{.boxes = more_than<Cuboid>(limits::preview_boxes)},
                 message::Hud{more_than<uint32_t>(limits::hud_changes_per_message)},
                 message::Markers{.shown = more_than<Marker>(limits::hud_changes_per_message)},
                 message::EntityMoves{.moves = more_than<EntityMove>(limits::moves_per_message)}}) {
            refused(sent(message), "list is too long");
        }
        refused(sent(message::Chat{longer_than(limits::asset_name_bytes), "hello"}), "text is too long");
        refused(sent(message::Chat{"ada", longer_than(limits::server_text_bytes)}), "text is too long");
        refused(sent(message::Snapshot{.body = {.velocity = {limits::reported_blocks_per_second + 1, 0, 0}}}), "range");
        refused(sent(message::ViewMoved{{{limits::world_radius_blocks, 0, 0}}}), "outside the world");
    });
}

TEST(PastALimit, AListOfTheCatalogue) {
    capped([] {
        const Catalogue sound = fuzz::sample_catalogue();
        const auto with_recipes = [&](std::vector<Recipe> recipes) {
            const std::vector<ItemType> items(sound.items->items().begin(), sound.items->items().end());
            return Catalogue{sound.blocks, sound.biomes, std::make_shared<const ItemBook>(items, std::move(recipes))};
        };
        const Ingredient stone{"stone", {1}, 1};
        const BlockState boxy{.name = "air", .boxes = more_than<Box>(limits::model_boxes)};
        for (const Catalogue& catalogue :
             {Catalogue{sound.blocks, more_than<Biome>(limits::biomes), sound.items},
              Catalogue{std::make_shared<const BlockRegistry>(std::vector{boxy}), sound.biomes, sound.items},
              with_recipes(more_than<Recipe>(limits::recipes)),
              with_recipes({{{1, 1}, std::vector(limits::recipe_inputs + 1, stone)}}),
              with_recipes({{{1, 1}, {{"many", more_than<ItemId>(limits::ingredient_choices), 1}}}})}) {
            refused(decode_catalogue(encode_catalogue(catalogue)), "list is too long");
        }
    });
}

TEST(PastALimit, WhatAFrameUnpacksTo) {
    capped([] {
        const auto zeros = [](size_t bytes) { return compress({Bytes(bytes + 1)}); };
        refused(decode_chunk(zeros(max_encoded_chunk_bytes), 1), "limit");
        refused(decode_record(zeros(max_encoded_record_bytes), 1), "limit");
        refused(decode_catalogue(zeros(limits::catalogue_bytes)), "limit");

        // By RFC 8878: a frame that claims a terabyte, and one that claims 1 byte and repeats a byte 100,000 times.
        refused(decode_catalogue(Bytes{0x28, 0xB5, 0x2F, 0xFD, 0xC0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0}), "limit");
        refused(decode_catalogue(Bytes{0x28, 0xB5, 0x2F, 0xFD, 0x20, 1, 0x03, 0x35, 0x0C, 7}), "damaged");
    });
}

TEST(PastALimit, TheTerrainThatAClientHolds) {
    capped([] {
        const Catalogue catalogue = fuzz::sample_catalogue();
        const Column column{{}, std::make_shared<const ColumnRecord>(), 0, {{0, share(fuzz::sample_chunks(5).back())}}};
        const Bytes piece = encode_column(column);
        const auto load = [&](WorldCopy& world, size_t count) -> Result<> {
            for (int32_t x = 0; std::cmp_less(x, count); ++x) {
                FARVOX_TRY(world.load({{0, x, 0}}, piece));
            }
            return {};
        };

        WorldCopy small(catalogue, false, 100 * column.chunks[0].chunk->memory_bytes());
        refused(load(small, 200), "takes more than");
        small.unload({{0, 0, 0}});
        small.unload({{0, 1, 0}});
        FARVOX_ASSERT(load(small, 1));

        WorldCopy usual(catalogue, false);
        refused(load(usual, limits::client_columns + 1), "columns");
    });
}

TEST(PastALimit, AControlMessage) {
    capped([] {
        const auto hello = [](size_t bytes) { return control::encode(control::Hello{1, {}, Bytes(bytes)}); };
        FARVOX_ASSERT(control::decode_hello(hello(limits::max_control_message_bytes / 2)));
        FARVOX_ASSERT(!control::decode_hello(hello(limits::max_control_message_bytes)));
    });
}

// Our own client would not send it, so this is ENet's. The packets share one queue, and only their lanes differ.
TEST(PastALimit, APacketIsNeverTakenIn) {
    capped([] {
        const std::unique_ptr<Transport> server = *listen_enet({loopback_ip, 0}, 1);
        const ENetAddress any_port{ENET_HOST_TO_NET_32(0x7F000001), 0};
        const ENetAddress to{any_port.host, server->local_address().port};
        ENetHost* client = enet_host_create(&any_port, 1, lane_count, 0, 0);
        ENetPeer* peer = enet_host_connect(client, &to, lane_count, 0);

        constexpr size_t largest = limits::max_client_message_bytes + limits::message_overhead_bytes;
        for (std::optional<TransportEvent> heard; !heard || heard->kind != TransportEvent::Kind::packet;) {
            if (ENetEvent event{}; enet_host_service(client, &event, 1) > 0 && event.type == ENET_EVENT_TYPE_CONNECT) {
                for (const auto& [lane, bytes] : {std::pair(1, largest + 1), {2, largest / 2}}) {
                    enet_peer_send(peer, lane,
                                   enet_packet_create(Bytes(bytes).data(), bytes, ENET_PACKET_FLAG_RELIABLE));
                    enet_host_flush(client);
                }
            }
            heard = server->poll();
            FARVOX_ASSERT(!heard || heard->bytes.size() <= largest);
        }
    });
}

TEST(PastALimit, AFileWithoutAnEnd) {
    const TemporaryFolder folder;
    capped([&] {
        const auto endless = [&](const std::string& name) {
            std::filesystem::create_symlink("/dev/zero", folder.file(name));
            return folder.file(name);
        };
        endless("server.toml");
        write_mod(folder.path(), "ruby");
        endless("mods/ruby/blocks.toml");

        constexpr std::string_view cause = "larger than the limit";
        refused(read_settings_file(folder.path()), cause);
        refused(Identity::load_or_create(endless("player.key")), cause);
        refused(find_pinned_key(endless("known_servers"), {"localhost"}), cause);
        refused(read_mod(folder.file("mods/ruby")), "leads out of the mod's folder");
    });
}

TEST(PastALimit, TheContentsOfADataFile) {
    const TemporaryFolder folder;
    capped([&] {
        const auto blocks = [](const std::string& text) { return parse_blocks("blocks.toml", text); };
        const std::string deep_key = "# \"\nx = '...'\n" + repeated("a.", 100'000) + "a = 1";
        refused(blocks(deep_key), "blocks.toml:3: a key has more than");
        refused(blocks("a = " + repeated("[", 100'000)), "nest");
        FARVOX_ASSERT(write_file(folder.file("server.toml"), deep_key));
        refused(read_settings_file(folder.path()), "server.toml:3: a key has more than");

        refused(blocks("kind = [" + repeated("1,", limits::data_list_items + 1) + "]"), "a list of");
        refused(blocks("[[block]]\nname = '" + longer_than(limits::data_name_bytes) + "'"), "lower-case letters");
        refused(blocks("[[block]]\nboxes = [" + repeated("[],", limits::model_boxes + 1) + "]"), "a list of");
        refused(blocks(repeated("[[block]]\nname = 'b{}'\ncolour = '#000000'\n"
                                "properties = ['axis', 'facing', 'half', 'level', 'open']\n",
                                200)),
                "states in all");

        const RegistryPtr registry = fuzz::sample_catalogue().blocks;
        const auto recipes = [&](const std::string& text) { return parse_items(*registry, "", text); };
        std::string distinct = "[[recipe]]\nmakes = 'stone'\nfrom = ['stone', 'stone']\n";
        for (size_t n = 0; n < limits::recipes; ++n) {
            distinct += fmt::format("[[recipe]]\nmakes = '{} stone'\nfrom = ['{} stone']\n", n / 64 + 1, n % 64 + 1);
        }
        refused(recipes(distinct), "recipes in all");
        refused(recipes(fmt::format("[[recipe]]\nmakes = '{} stone'", limits::stack_items + 1)), "a count from");
    });
}

TEST(PastALimit, ASetting) {
    capped([] {
        const auto set = [](const char* name, const std::string& text) {
            return combine_settings({{{name, {text, name}}}});
        };
        for (const char* name : {"max_players", "max_bots", "max_per_address"}) {
            refused(set(name, std::to_string(limits::max_players_setting + 1)),
                    std::to_string(limits::max_players_setting));
        }
        refused(set("max_view", std::to_string(limits::max_view_blocks + 1)), std::to_string(limits::max_view_blocks));
        refused(set("name", longer_than(limits::max_status_text_bytes)), std::to_string(limits::max_status_text_bytes));
        refused(set("motd", longer_than(limits::motd_bytes)), std::to_string(limits::motd_bytes));
        refused(set("password", longer_than(limits::password_bytes)), std::to_string(limits::password_bytes));
    });
}

TEST(PastALimit, ACommand) {
    capped([] {
        fuzz::SmallServer server(GameMode::creative);
        server.connect(true);
        refused(server.command("fill 0 0 0 199 199 199 stone"), std::to_string(limits::fill_blocks));
        refused(server.command("copy -1000000000 -4096 -1000000000 999999999 4095 999999999"), "limit");
        refused(server.command("fill 0 0 0 40000 0 0 stone"), std::to_string(limits::fill_columns));
        refused(server.command("setblock 1000000000 0 0 stone"), "999999999");
        refused(server.command("tp ada 0 4096 0"), "4095");
        refused(server.command("history 0 0 0 51"), std::to_string(limits::history_lines));
        refused(server.command("give ada stone 65536"), std::to_string(inventory_slots * limits::stack_items));
        refused(server.command("say " + longer_than(limits::chat_characters)), "characters");
    });
}

} // namespace
} // namespace farvox
