// A real Client with its cache and its scene, facing a server that has a valid key and says anything.

#include "client/core/client.hpp"
#include "client/scene/scene.hpp"
#include "common/base/byte_io.hpp"
#include "common/base/compression.hpp"
#include "common/base/temporary_folder.hpp"
#include "common/entity/animator.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "protocol/net/server_link.hpp"
#include "tests/fuzz/rig/pipe.hpp"
#include "tests/fuzz/rig/samples.hpp"
#include "tests/fuzz/targets/sample_messages.hpp"
#include "tests/fuzz/targets/script.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace farvox::fuzz {

using namespace client;

namespace {

// `catalogue`, `record` and `chunk` give unpacked bytes, for the next Welcome or Piece that has none of its own.
enum class HostVerb : uint8_t { message, catalogue, record, chunk, frame, play, count };

constexpr size_t max_host_steps = 24;
constexpr size_t max_frames = 3;

struct Filling {
    Bytes catalogue;
    Bytes record;
    Bytes chunk;
};

Bytes filled(const Bytes& bytes, const Filling& filling) {
    Result<ServerMessage> message = decode_server_message(bytes);
    if (auto* welcome = message ? std::get_if<message::Welcome>(&*message) : nullptr) {
        welcome->catalogue = welcome->catalogue.empty() ? compress({filling.catalogue}) : welcome->catalogue;
        return encode_message(*message);
    }
    if (auto* piece = message ? std::get_if<message::Piece>(&*message) : nullptr; piece && piece->data.empty()) {
        const Bytes data =
            piece->key.is_column() ? packed_column(0, filling.record, filling.chunk) : compress({filling.chunk});
        piece->data = data;
        return encode_message(*message);
    }
    return bytes;
}

// One connection, and what the game does with it.
class Visit {
public:
    Visit(const Identity& identity, const std::string& cache_folder)
        : server_(pipe_.end(Pipe::server), identity, 1), peer_(pipe_.connect()),
          client_(std::make_unique<ClientLink>(pipe_.end(Pipe::client), identity, std::nullopt),
                  {.name = "ada", .record_changes = true, .cache_folder = cache_folder}) {
        for (int round = 0; round < 3; ++round) {
            exchange();
        }
    }

    void hear(ByteView message) {
        server_.send(peer_, Channel::world, message);
        exchange();
    }

    void play(ByteView bytes) {
        ByteReader in(bytes);
        const BlockPos feet = block_at(client_.self().body().position);
        const BlockPos pos{feet.x + in.read<int8_t>(), feet.y + in.read<int8_t>(), feet.z + in.read<int8_t>()};
        client_.set_input({.forward = in.read<int8_t>(), .jump = true});
        client_.set_block(pos, static_cast<StateId>(in.read<uint8_t>() % client_.world().registry().size()));
        client_.use_block(pos);
        client_.move_items(in.read<uint8_t>(), other_side, 1);
        client_.say("hello");

        // Requests 5 to 7, and an asset: the server may then go on with each.
        client_.paste({.corner = pos}, share(Bytes{7, 7}));
        client_.copy({feet, pos});
        client_.translate({.blocks = {"minecraft:stone"}});
        client_.want_assets(std::array{AssetId::of(bytes_of("an asset"))});
    }

    void draw_frame() {
        now_ += 2 * tick_duration;
        exchange();
        std::vector<OtherPlayer> others;
        client_.others().read_at(now_, others);
        std::vector<ShownEntity> entities;
        client_.entities().read_at(client_.others().shown_time(now_), entities);
        for (const EntityKind& kind : client_.world().catalogue().entity_kinds->all()) {
            std::vector<glm::mat4> places;
            pose_model(kind.model, glm::mat4(1), Animator().advance(kind.model, {.speed = 3, .swing = 0.5}, 1), {},
                       places);
        }
        client_.time_of_day(now_);
        client_.digging(now_);
        client_.take_events();
        client_.progress();

        if (!scene_) {
            const Catalogue& catalogue = client_.world().catalogue();
            scene_.emplace(std::make_shared<const MeshTables>(catalogue.blocks, catalogue.biomes), *executor_,
                           SceneSettings{.edit_budget = {}});
        }
        for (const ColumnChange& change : client_.take_changes()) {
            scene_->apply(change);
        }
        const glm::dvec3 eye = client_.self().smooth_position(now_);
        scene_->update({.eye = eye, .view = client_.view()}, now_);
        now_ += std::chrono::seconds(1); // longer than the scene waits for a column's neighbours
        scene_->update({.eye = eye, .view = client_.view()}, now_);
        scene_->light_at(block_at(eye));
    }

    bool is_playing() const { return client_.phase() == Phase::playing; }

private:
    void exchange() {
        while (client_.service(now_)) {
        }
        while (const std::optional<LinkEvent> event = server_.poll(now_)) {
            FARVOX_ASSERT(event->kind != LinkEvent::Kind::message || decode_client_message(event->bytes));
        }
    }

    TimePoint now_ = TimePoint() + std::chrono::hours(1);
    Pipe pipe_;
    ServerLink server_;
    PeerId peer_;
    Client client_;
    std::unique_ptr<Executor> executor_ = make_inline_executor();
    std::optional<Scene> scene_;
};

class ToClientTarget final : public Target {
public:
    std::vector<Bytes> seeds() override {
        const PieceKey column{{0, 0, 0}};
        const Body body{.position = {8, 10, 8}};
        const message::Welcome welcome{.player = 1, .mode = GameMode::survival, .max_view = 200, .body = body};
        const std::vector<Step<HostVerb>> opening{
            {HostVerb::message, encode_message(welcome)},
            {HostVerb::message, encode_message(message::ViewMoved{{{8, 10, 8}, {16, 64, 16}}})},
            {HostVerb::message, encode_message(message::Piece{column})},
            {HostVerb::play, {1, 255, 0, 100, 0, 0}}};

        std::vector<Bytes> scripts;
        for (const std::vector<ServerMessage>& talk : sample_server_talks()) {
            std::vector<Step<HostVerb>> steps = opening;
            for (const ServerMessage& message : talk) {
                steps.push_back({HostVerb::message, encode_message(message)});
            }
            steps.push_back({HostVerb::frame});
            scripts.push_back(write_script(steps));
        }
        for (const Step<HostVerb>& filling : {Step<HostVerb>{HostVerb::catalogue, usual_.catalogue},
                                              {HostVerb::record, usual_.record},
                                              {HostVerb::chunk, usual_.chunk}}) {
            std::vector<Step<HostVerb>> steps = opening;
            steps.insert(steps.begin(), filling);
            steps.push_back({HostVerb::frame});
            scripts.push_back(write_script(steps));
        }
        return scripts;
    }

    bool run(ByteView input) override {
        const TemporaryFolder home;
        Visit visit(identity_, home.file("cache"));
        Filling filling = usual_;
        size_t frames = 0;
        for (const Step<HostVerb>& step : read_script<HostVerb>(input, max_host_steps)) {
            if (step.verb == HostVerb::message) {
                visit.hear(filled(step.bytes, filling));
            } else if (step.verb == HostVerb::catalogue) {
                filling.catalogue = step.bytes;
            } else if (step.verb == HostVerb::record) {
                filling.record = step.bytes;
            } else if (step.verb == HostVerb::chunk) {
                filling.chunk = step.bytes;
            } else if (step.verb == HostVerb::play && visit.is_playing()) {
                visit.play(step.bytes);
            } else if (step.verb == HostVerb::frame && visit.is_playing() && ++frames <= max_frames) {
                visit.draw_frame();
            }
        }
        check_files(home.path());
        return visit.is_playing();
    }

private:
    // A server has no say in the name of any file, but for the digits of a hash or of its key.
    static void check_files(const Path& home) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(home)) {
            const std::string stem = entry.path().stem().string();
            const bool is_hash = (stem.size() == 16 || stem.size() == 64) &&
                                 stem.find_first_not_of("0123456789abcdef") == std::string::npos;
            FARVOX_ASSERT(*entry.path().lexically_relative(home).begin() == "cache");
            FARVOX_ASSERT(is_hash || stem == "cache" || stem == "assets" || stem == "catalogue");
        }
    }

    static Filling usual_filling() {
        const Catalogue catalogue = sample_catalogue();
        return {unpacked(encode_catalogue(catalogue)), unpacked(encode_record({})),
                unpacked(encode_chunk(sample_chunks(catalogue.blocks->size())[2]))};
    }

    Identity identity_{Identity::Seed{1}};
    Filling usual_ = usual_filling();
};

} // namespace

std::unique_ptr<Target> make_to_client_target() {
    return std::make_unique<ToClientTarget>();
}

} // namespace farvox::fuzz
