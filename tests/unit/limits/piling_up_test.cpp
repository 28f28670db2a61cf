// Inputs that are each allowed, and that together pass a limit of docs/limits.md.

#include "client/core/client.hpp"
#include "common/voxel/column_codec.hpp"
#include "protocol/net/cipher.hpp"
#include "protocol/net/client_link.hpp"
#include "server/editing/limits.hpp"
#include "server/editing/stencil.hpp"
#include "server/moderation/limits.hpp"
#include "tests/fuzz/rig/pipe.hpp"
#include "tests/fuzz/rig/samples.hpp"
#include "tests/fuzz/rig/small_server.hpp"
#include "tests/unit/limits/capped.hpp"

namespace farvox {

using namespace client;
using namespace server;

namespace {

// A real client in a game whose server says what the test gives it, and answers nothing.
class Guest {
public:
    Guest()
        : server_(pipe_.end(fuzz::Pipe::server), identity_, 1), peer_(pipe_.connect()),
          client_(std::make_unique<ClientLink>(pipe_.end(fuzz::Pipe::client), identity_, std::nullopt),
                  {.name = "ada"}) {
        do {
            client_.service({});
        } while (!server_.poll({}));
        FARVOX_ASSERT(hear(message::Welcome{.player = 1, .catalogue = encode_catalogue(fuzz::sample_catalogue())}));
    }

    void send(const ServerMessage& message) { server_.send(peer_, Channel::world, encode_message(message)); }

    // Fails with the client's reason for leaving.
    Result<> hear(const ServerMessage& message) {
        send(message);
        client_.service({});
        return client_.phase() == Phase::playing ? Result<>() : fail("{}", client_.closure().text);
    }

    // Until the client leaves, or `count` times.
    Result<> hear_many(size_t count, const std::function<ServerMessage()>& next) {
        for (; count > 0; --count) {
            FARVOX_TRY(hear(next()));
        }
        return {};
    }

    Client& client() { return client_; }

private:
    Identity identity_{Identity::Seed{1}};
    fuzz::Pipe pipe_;
    ServerLink server_;
    PeerId peer_;
    Client client_;
};

TEST(PilingUp, ThePlayersThatAServerLists) {
    capped([] {
        Guest guest;
        PlayerId id = 1;
        const auto another = [&] { return message::PlayersJoined{{{++id, "bo"}}}; };
        FARVOX_ASSERT(guest.hear_many(limits::client_players, another));
        refused(guest.hear_many(1, another), "players");
    });
}

TEST(PilingUp, TheSignsThatAServerSends) {
    capped([] {
        Guest guest;
        const Bytes column = encode_column({{}, std::make_shared<const ColumnRecord>()});
        FARVOX_ASSERT(guest.hear(message::Piece{.key = {{0, 0, 0}}, .data = column}));

        int32_t cell = 0;
        const auto more = [&] {
            message::Signs signs;
            for (; signs.signs.size() < limits::items_per_message; ++cell) {
                signs.signs.push_back(
                    {{cell % chunk_size, cell / chunk_size / chunk_size, cell / chunk_size % chunk_size}, "a"});
            }
            return signs;
        };
        FARVOX_ASSERT(guest.hear_many(limits::client_signs / limits::items_per_message, more));
        FARVOX_ASSERT(guest.hear_many(1, more));

        // The player stands at the origin.
        const auto& signs = guest.client().world().signs();
        FARVOX_ASSERT(signs.size() < limits::client_signs && signs.contains({0, 0, 0}));
        FARVOX_ASSERT(!signs.contains({0, 200, 0}));
    });
}

TEST(PilingUp, ThePartsOfAPiece) {
    capped([] {
        Guest guest;
        const Bytes part(limits::mib);
        const auto more = [&] { return message::Piece{.key = {{0, 0, 0}}, .data = part, .more = true}; };
        FARVOX_ASSERT(guest.hear_many(limits::piece_bytes / part.size(), more));
        refused(guest.hear_many(1, more), "a piece is larger");
    });
}

TEST(PilingUp, EventsThatNobodyTakes) {
    capped([] {
        Guest guest;
        size_t line = 0;
        const auto another = [&] { return message::Chat{"bo", std::to_string(++line)}; };
        FARVOX_ASSERT(guest.hear_many(3 * limits::client_events, another));

        const std::vector<ClientEvent> events = guest.client().take_events();
        FARVOX_ASSERT(events.size() <= limits::client_events);
        FARVOX_ASSERT(std::get<event::Chat>(events.back()).text == std::to_string(line));
    });
}

TEST(PilingUp, RequestsThatAreNeverAnswered) {
    capped([] {
        Guest guest;
        for (size_t n = 0; n < limits::open_requests; ++n) {
            FARVOX_ASSERT(!guest.client().answer(guest.client().say("hello")));
        }
        const std::optional<event::Answer> answer = guest.client().answer(guest.client().say("hello"));
        FARVOX_ASSERT(answer && answer->outcome == Outcome::too_fast);
    });
}

TEST(PilingUp, AServerThatNeverPausesDoesNotKeepTheClientsLock) {
    Guest guest;
    for (size_t n = 0; n <= limits::messages_per_service; ++n) {
        guest.send(message::Saved{});
    }
    EXPECT_TRUE(guest.client().service({}));
    EXPECT_FALSE(guest.client().service({}));
}

TEST(PilingUp, TheCachesOfManyWorlds) {
    const TemporaryFolder folder;
    const StampedPiece piece{{{0, 0, 0}}, 0};
    constexpr uint64_t worlds = 3 * limits::client_cache_worlds;
    for (uint64_t world = 1; world <= worlds; ++world) {
        PieceCache(folder.path(), world).put(piece, Bytes{1});
    }
    const std::filesystem::directory_iterator files(folder.path());
    EXPECT_EQ(std::distance(begin(files), end(files)), 2 * limits::client_cache_worlds);
    EXPECT_EQ(PieceCache(folder.path(), worlds).get(piece), Bytes{1});
}

TEST(PilingUp, MessagesThatOvertakeTheHandshake) {
    capped([] {
        fuzz::Pipe pipe;
        ServerLink server(pipe.end(fuzz::Pipe::server), Identity({1}), 1);
        const std::unique_ptr<Transport> stranger = pipe.end(fuzz::Pipe::client);
        const PeerId peer = pipe.connect();
        const auto is_closed_after = [&](size_t messages) {
            for (; messages > 0; --messages) {
                stranger->send(peer, control_lane + 1, Delivery::reliable, Bytes(limits::kib));
            }
            FARVOX_ASSERT(!server.poll({}));
            bool closed = false;
            while (const std::optional<TransportEvent> event = stranger->poll()) {
                closed = closed || event->kind == TransportEvent::Kind::disconnected;
            }
            return closed;
        };
        FARVOX_ASSERT(!is_closed_after(limits::max_early_messages) && is_closed_after(1));
    });
}

TEST(PilingUp, RequestsBehindADig) {
    capped([] {
        fuzz::SmallServer server(GameMode::survival);
        server.connect(true);
        const BlockPos floor = fuzz::SmallServer::spawn.beside(Face::down);
        server.send(Channel::world, encode_message(message::SetBlock{1, floor, air}));
        for (size_t n = 0; n < 2 * limits::queued_actions; ++n) {
            server.send(Channel::world, encode_message(message::Hold{1}));
        }
        server.tick();
        FARVOX_ASSERT(server.has_player());
        FARVOX_ASSERT(server.game().players().begin()->second.actions.size() == limits::queued_actions);
    });
}

TEST(PilingUp, LongCommands) {
    capped([] {
        fuzz::SmallServer server(GameMode::creative);
        Result<TaskReport> answer = TaskReport();
        const auto fill = [&] {
            server.game().editor().submit({}, fill_task({{0, 3000, 0}, {99, 3099, 99}}, 1),
                                          [&](const Result<TaskReport>& report) { answer = report; });
        };
        for (size_t n = 0; n < limits::queued_fills; ++n) {
            fill();
        }
        FARVOX_ASSERT(answer);
        fill();
        refused(answer, "waiting already");
    });
}

TEST(PilingUp, Clipboards) {
    Clipboards clipboards;
    for (size_t player = 0; player <= limits::clipboards; ++player) {
        clipboards.put(std::to_string(player), std::make_shared<Clipboard>());
    }
    EXPECT_FALSE(clipboards.find("0"));
    EXPECT_TRUE(clipboards.find("1"));
}

TEST(PilingUp, ModerationRecords) {
    capped([] {
        Moderation moderation({}, {}, {});
        const auto allow = [&](size_t count) {
            return moderation.change(0, [&](ModerationRecords& records) -> Result<> {
                for (; count > 0; --count) {
                    records.allowed.insert(std::to_string(records.allowed.size()));
                }
                return {};
            });
        };
        FARVOX_ASSERT(allow(limits::moderation_records));
        refused(allow(1), std::to_string(limits::moderation_records));
    });
}

} // namespace
} // namespace farvox
