#include "common/entity/limits.hpp"
#include "protocol/schema/client_generated.h"
#include "protocol/wire/steady_messages.hpp"
#include "tests/allocations/allocation_count.hpp"

#include <gtest/gtest.h>

#include <random>

namespace farvox {
namespace {

namespace fb = farvox_schema::fb;

constexpr BlockPos far_corner{-limits::world_radius_blocks, limits::world_top, limits::world_radius_blocks - 1};
constexpr PieceKey some_chunk{{0, -5, 7}, -3};

std::vector<ClientMessage> client_samples() {
    return {message::Join{"ada", {4096, 256, 96}, true, true, {.hair = {1, 2, 3}}, "secret", AssetHash{4}},
            message::SetView{{512, 128, 64}},
            message::Inputs{7, {{.forward = -127, .right = 3, .gaze = {9, -9}, .jump = true, .fly = true}, {}}},
            message::WantAssets{{{1}, {2}}},
            message::WantMap{{{{1, 2, 3}}}},
            message::Want{{some_chunk, {{8, 1, 1}}}},
            message::SetBlock{1, far_corner, 9},
            message::WriteSign{2, far_corner, "a\nb"},
            message::Say{3, "привет"},
            message::Command{4, "help"},
            message::SetOutfit{{.shirt = {4, 5, 6}}},
            message::Hold{35},
            message::StopDigging{5},
            message::UseBlock{6, far_corner},
            message::CloseContainer{},
            message::MoveItems{7, 64, other_side, {3, 4}},
            message::Craft{8, 2, 3, 4, {{5, 6, 7}}},
            message::UseTool{12, order::Undo(), true},
            message::WantBlueprint{13},
            message::WantTranslation{16, 3700, {"minecraft:stone", "vox:#102030"}, {"default:stick"}},
            message::BlueprintPart{14, 5, {1, 2, 3}},
            message::AnswerForm{15, 2, 3, "buy", {{"count", 4.0}, {"gift", true}, {"note", std::string("hi")}}},
            message::CloseForm{2},
            message::Eat{9, 1},
            message::TouchEntity{10, 11, true, std::chrono::milliseconds(12), 13},
            message::UseItem{11, 2, 3, message::UseItem::Phase::release, {4, 5}, ItemAim{far_corner, Face::north}},
            message::Share{Reach::internet, "[::]:5", true},
            message::Pause{true}};
}

std::vector<ServerMessage> server_samples() {
    const Body body{.position = {1.5, -2, 3}, .velocity = {0, -70, 1}, .on_ground = true, .sneaking = true};
    return {message::Welcome{1, {1, 2, 3}, 77, GameMode::survival, {false}, true, 8192, body, {5, 6}, AssetId{{7}, 8}},
            message::AssetPart{{9}, bytes_of("pixels")},
            message::Time{{0.25, 1440}, true},
            message::ViewMoved{{far_corner, {4096, 256, 96}, {40000, 8}}},
            message::MapTile{{1, 2, 3}, {4, 5}},
            message::Translations{1, {{7, {Match::guessed, true, false}, "mod:thing"}}, {2, 0}, "no"},
            message::Offer{{{some_chunk, 9}, {{{3, 1, 2}}, 0}}},
            message::Piece{some_chunk, 9, bytes_of("data"), true},
            message::Unload{{some_chunk}},
            message::BlocksChanged{some_chunk.chunk(), {{32767, 4}}, {{1023, -4097}}, -128},
            message::Signs{{{far_corner, "a\nb"}}},
            message::Answer{1, Outcome::no_room, "two\nlines"},
            message::Saved{4},
            message::Snapshot{1, 2, body, {{{{4, 5, 6}, {7, 8}, false, true}, 3, 9, true}}},
            message::PlayersJoined{{{2, "bob", true, {}, {0, 5, 0, 6}}}, true},
            message::PlayerLeft{2},
            message::Chat{"bob", "hello"},
            message::Vitals{3, 4, "sting", true, "wasp", "You were stung", glm::dvec3(1, 2, 3)},
            message::HitLanded{message::HitLanded::Result::blocked},
            message::Slots{far_corner, {{1, 2}, {}, {1, 2, *ItemData::parse("name=Old Faithful")}}},
            message::Rights{true},
            message::Transfer{"farvox://a:1/00", {1, 2}, "the isle"},
            message::Sharing{Reach::internet, RouterState::refused, "a", "b", "c", "no"},
            message::Mode{GameMode::survival, false, 2, 0.5, 3, true, {1, 2, -3}, 9},
            message::WorldRules{GameMode::survival, Difficulty::hard},
            message::Turn{{5, -6}},
            message::Ride{7, Mount::of(player_shape, {.hull = Hull()}, 1.5)},
            message::WantBlueprint{13},
            message::BlueprintPart{14, 5, {1, 2, 3}},
            message::ToolProgress{15, 50},
            Form{2, 3, "shop", "Shop", {{.kind = WidgetKind::button, .id = "buy", .text = "Buy"}}},
            message::FormClosed{2},
            message::Hud{{1},
                         {{.key = 2,
                           .name = "coins",
                           .text = "Coins",
                           .value = "5",
                           .rows = {{"a", "b"}},
                           .points = 3,
                           .max_points = 6}}},
            message::Markers{{1}, {{.key = 2, .name = "flag", .label = "Flag", .position = {1, 2, 3}}}},
            message::Preview{{{{1, -2, 3}, 4}}, {{{-1, 0, 1}, {5, 6, 7}}}},
            message::Beams{{1}, {{2, "m:a", {1, 2, 3}, Rgb{4, 5, 6}, 100, 2, true}}},
            message::Borders{{1}, {{2, BorderKind::closed, "a", {{1, 2, 3}, {4, 5, 6}}, 5}}},
            message::NewContent{4, {1, 2, 3}, 77, AssetId{{7}, 8}},
            message::Entities{5,
                              {1, UINT64_MAX},
                              {{2, 3, {{4.5, -5, 6}, {7, 8}, true}, true, {9, 10}, 4, "Hen", {"peck", 5, true}}},
                              {1}},
            message::PlaySound{"farm:cluck", glm::dvec3(1, 2, 3), 0.5, 2},
            message::EmitParticles{"smoke", {1, 2, 3}, 4, {5, 6, 7}},
            message::EntityMoves{5, {1, 2, 3}, {{2, {{-200.25, 5, 6}, {512, -256}, false, false, true}}}},
            message::Commands{{{"role", "Give a role", {{"ROLE", ArgumentKind::text, true, {"admin", "visitor"}}}}}}};
}

// What a newer version added can be read, and not written.
bool is_known(const ServerMessage& message) {
    return message.index() != 0;
}

bool is_known(const ClientMessage& message) {
    const auto* use = std::get_if<message::UseTool>(&message);
    return message.index() != 0 && (use == nullptr || use->order.has_value());
}

template <typename Message, typename Decode>
void check_samples(const std::vector<Message>& samples, Decode decode) {
    ASSERT_EQ(samples.size() + 1, std::variant_size_v<Message>);
    std::mt19937 random(1);
    for (const Message& sample : samples) {
        const Bytes encoded = encode_message(sample);
        const Result<Message> decoded = decode(encoded);
        ASSERT_TRUE(decoded) << sample.index();
        EXPECT_EQ(decoded->index(), sample.index());
        EXPECT_EQ(encode_message(*decoded), encoded) << sample.index();
        EXPECT_FALSE(decode(ByteView(encoded).first(encoded.size() / 2))) << sample.index();

        // Whatever damage lets through is a message that can be written and read again.
        for (int round = 0; round < 500; ++round) {
            Bytes damaged = encoded;
            damaged[random() % damaged.size()] = static_cast<uint8_t>(random());
            if (const Result<Message> read = decode(damaged); read && is_known(*read)) {
                ASSERT_TRUE(decode(encode_message(*read)));
            }
        }
    }
}

TEST(Messages, EveryClientMessageSurvivesTheWire) {
    check_samples(client_samples(), decode_client_message);
}

TEST(Messages, EveryServerMessageSurvivesTheWire) {
    check_samples(server_samples(), decode_server_message);
}

TEST(CommandSyntax, TheLastWordIsPlacedInEveryForm) {
    const ArgumentSyntax position{"X Y Z", ArgumentKind::position};
    const std::vector<CommandSyntax> commands{{"tp", "", {{"PLAYER", ArgumentKind::player}, position}},
                                              {"tp", "", {position}},
                                              {"mark", "", {position, {"BLOCK"}, {"TEXT", ArgumentKind::text, true}}}};
    const auto labels = [&](std::string_view line) {
        std::string all;
        for (const ArgumentSyntax* argument : arguments_at_end(commands, line)) {
            all += argument->label + ";";
        }
        return all;
    };
    EXPECT_EQ(labels("tp"), "");
    EXPECT_EQ(labels("TP b"), "PLAYER;X Y Z;");
    EXPECT_EQ(labels("tp bob 1 2 "), "X Y Z;");
    EXPECT_EQ(labels("mark 1, 2,3  sto"), "BLOCK;");
    EXPECT_EQ(labels("mark 1 2 3 door[a=b, c"), "BLOCK;");
    EXPECT_EQ(labels("mark 1 2 3 door[a=b] many more words"), "TEXT;");
    EXPECT_EQ(usage_of(commands[2]), "mark X Y Z BLOCK [TEXT]");
}

TEST(Messages, ATypeFromANewerVersionIsSkipped) {
    flatbuffers::FlatBufferBuilder builder;
    builder.Finish(fb::CreateClientMessage(builder, static_cast<fb::ClientBody>(200), fb::CreateHold(builder).Union()));
    const Result<ClientMessage> decoded = decode_client_message({builder.GetBufferPointer(), builder.GetSize()});

    ASSERT_TRUE(decoded);
    EXPECT_EQ(decoded->index(), 0);
}

TEST(Messages, WhatTheSchemaAllowsAndTheGameDoesNotIsRefused) {
    const double not_a_number = std::numeric_limits<double>::quiet_NaN();
    for (const ClientMessage& bad : std::vector<ClientMessage>{
             message::Inputs{0, std::vector<Input>(limits::inputs_per_message + 1)},
             message::Want{{{{9, 0, 0}}}},
             message::Want{{{{1, 0, 0}, 0}}},
             message::Want{{{{0, 0, 0}, 128}}},
             message::Say{1, std::string(5000, 'a')},
             message::Hold{inventory_slots},
         }) {
        EXPECT_FALSE(decode_client_message(encode_message(bad))) << bad.index();
    }
    for (const ServerMessage& bad : std::vector<ServerMessage>{
             message::Snapshot{.body = {.position = {not_a_number, 0, 0}}},
             message::Snapshot{.body = {.velocity = {1e9, 0, 0}}},
             message::Time{{not_a_number, 0}},
             message::BlocksChanged{some_chunk.chunk(), {{chunk_volume, 1}}},
             message::Chat{"bob", "\x1b[2J"},
             message::Slots{.stacks = {{1, 1}}},
         }) {
        EXPECT_FALSE(decode_server_message(encode_message(bad))) << bad.index();
    }
}

TEST(Messages, ThoseOfEveryTickAllocateNothingEvenBetweenOthers) {
    const ClientMessage inputs = message::Inputs{1, std::vector<Input>(6)};
    const ServerMessage snapshot = message::Snapshot{1, 1, {}, std::vector<PlayerPose>(limits::players_per_snapshot)};
    ClientMessageReader on_server;
    ServerMessageReader on_client;
    const auto tick = [&] {
        return (*on_server.read(encode_transient(message::Hold{1})))->index() != inputs.index() &&
               std::get<message::Inputs>(**on_server.read(encode_transient(inputs))).inputs.size() == 6 &&
               (*on_client.read(encode_transient(message::Saved{1})))->index() != snapshot.index() &&
               std::get<message::Snapshot>(**on_client.read(encode_transient(snapshot))).players.size() ==
                   limits::players_per_snapshot;
    };
    ASSERT_TRUE(tick());

    const uint64_t before = allocations_so_far();
    const bool right = tick();
    EXPECT_EQ(allocations_so_far(), before);
    EXPECT_TRUE(right);
}

TEST(Messages, AFullSnapshotFitsOneDatagram) {
    const message::Snapshot full{1,    1, {}, std::vector<PlayerPose>(limits::players_per_snapshot - 1, {{}, 1, 1}),
                                 true, 1};
    EXPECT_LE(encode_message(full).size(), limits::max_motion_message_bytes);
    const message::EntityMoves moves{1, {}, std::vector<EntityMove>(limits::moves_per_message)};
    EXPECT_LE(encode_message(moves).size(), limits::max_motion_message_bytes);
}

TEST(Catalogue, SurvivesTheWireButNotWithATextureThatIsAPath) {
    std::vector<BlockState> states{{.name = "air", .text = "air"}, {.name = "lamp", .text = "lamp", .boxes = {{}}}};
    states[1].light = {15, 3, 0};
    states[1].textures.fill("lamp");
    states[1].implied = "lit=false";
    states[1].placed_properties = {{"facing", PlacedBy::heading}};
    states[1].other_part = {Face::down, 1, true};
    states[1].supports = face_bit(Face::up);
    states[1].toggled = 1;
    states[1].slots = 9;
    states[1].behaviour = "sleep";
    states[1].station = "anvil";
    const auto items = std::make_shared<const ItemBook>(std::vector<ItemType>{{}, {.name = "lamp", .block = 1}},
                                                        std::vector<Recipe>{{{1, 2}, {{"lamps", {1}, 3}}, "furnace"}});
    const auto through_the_wire = [&] {
        return decode_catalogue(encode_catalogue({std::make_shared<const BlockRegistry>(states), {{"sea"}}, items}));
    };

    const Result<Catalogue> decoded = through_the_wire();
    ASSERT_TRUE(decoded);
    EXPECT_EQ((*decoded->blocks)[1], states[1]);
    EXPECT_EQ((*decoded->items)[1], (*items)[1]);
    EXPECT_EQ(decoded->items->recipes()[0], items->recipes()[0]);

    states[1].textures[2] = "../../secret";
    EXPECT_FALSE(through_the_wire());
}

} // namespace
} // namespace farvox
