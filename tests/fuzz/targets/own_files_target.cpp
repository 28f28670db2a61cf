// The files of a player's profile and of a server's folder, and recordings.

#include "client/settings/settings_file.hpp"
#include "client/simulation/recording_file.hpp"
#include "client/wayfinding/map_pages.hpp"
#include "client/wayfinding/own_marks.hpp"
#include "common/asset/pixels.hpp"
#include "common/base/byte_io.hpp"
#include "common/base/compression.hpp"
#include "common/base/temporary_folder.hpp"
#include "protocol/net/known_servers.hpp"
#include "server/app/settings_file.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "tests/fuzz/rig/samples.hpp"
#include "tests/fuzz/targets/family.hpp"
#include "tests/fuzz/targets/sample_messages.hpp"
#include "tests/fuzz/targets/script.hpp"

namespace farvox::fuzz {
namespace {

// `read` gets the path of a file of that name, in a folder of its own.
std::function<bool(std::string_view)> from_file(std::string name, std::function<bool(const Path&)> read) {
    return [name = std::move(name), read = std::move(read)](std::string_view bytes) {
        const TemporaryFolder folder;
        FARVOX_ASSERT(write_file(folder.file(name), bytes, Durability::cached));
        return read(folder.file(name));
    };
}

bool read_game_settings(std::string_view text) {
    const Result<client::Settings> settings = client::parse_settings(text, "settings.toml", {});
    if (settings) {
        const std::string written = client::format_settings(*settings);
        FARVOX_ASSERT(client::format_settings(*client::parse_settings(written, "settings.toml", {})) == written);
    }
    return static_cast<bool>(settings);
}

// `set` must leave every other setting as it was.
bool read_server_settings(const Path& file) {
    const std::string folder = file.parent_path().string();
    Result<server::SettingValues> values = server::read_settings_file(folder);
    if (!values || !server::combine_settings({*values})) {
        return false;
    }
    if (server::write_setting(folder, "motd", "\"Hello\"")) {
        const server::SettingValues after = *server::read_settings_file(folder);
        for (const auto& [name, value] : *values) {
            FARVOX_ASSERT(name == "motd" || after.at(name).text == value.text);
        }
    }
    return true;
}

std::vector<std::string> server_settings_seeds() {
    std::string all;
    for (const server::Setting& setting : server::all_settings()) {
        all += setting.default_text.empty() ? fmt::format("{} = {}\r\n", setting.name, setting.example)
                                            : fmt::format("{} = \"{}\"\r\n", setting.name, setting.default_text);
    }
    return {all, "# motd = 'a'\nname = '''\ntwo words''' # b\n"};
}

bool read_pins(const Path& file) {
    const HostPort server{"localhost"};
    if (!find_pinned_key(file.string(), server)) {
        return false;
    }
    FARVOX_ASSERT(pin_key(file.string(), server, {7}) && *find_pinned_key(file.string(), server) == PublicKey{7});
    return true;
}

// A change keeps every other mark.
bool read_marks(const Path& file) {
    client::OwnMarks marks(file.parent_path());
    const bool is_sound = static_cast<bool>(marks.load());
    const std::vector<client::OwnMark> before(marks.all().begin(), marks.all().end());
    const client::OwnMark added{.x = 987'654'321, .z = -987'654'321, .name = "new"};
    FARVOX_ASSERT(marks.put(added) && marks.remove(added) && std::ranges::equal(marks.all(), before));
    return is_sound;
}

// An input is the start of a page, since a whole one is too large to mutate.
Parser map_page_parser() {
    constexpr int page_side = 256;
    const Bytes page = encode_pixels(Image::filled(page_side, page_side, {1, 2, 3, UINT8_MAX}));
    const auto read = from_file("0_0_0.page", [](const Path& file) {
        client::MapPages pages(file.parent_path());
        const bool is_known = pages.knows({});
        pages.add({0, 1, 0}, {});
        FARVOX_ASSERT(pages.knows({0, 1, 0}));
        return is_known;
    });
    return {{Bytes(page.begin(), page.begin() + page_side)}, [=](ByteView start) {
                return read(text_of(compress({start, ByteView(page).subspan(std::min(start.size(), page.size()))})));
            }};
}

bool read_map_tile(ByteView encoded) {
    const Result<MapTile> tile = decode_map_tile(encoded);
    FARVOX_ASSERT(!tile || *decode_map_tile(encode_map_tile(*tile)) == *tile);
    return static_cast<bool>(tile);
}

// What is played must still be a message once it is moved to the watcher's time.
bool play_recording(const Path& file) {
    Result<simulation::RecordingReader> reader = simulation::RecordingReader::open(file);
    bool has_played = false;
    while (reader) {
        const auto tick = reader->next_tick();
        if (!tick || !*tick) {
            return has_played && tick;
        }
        for (const Bytes& bytes : **tick) {
            if (Result<ServerMessage> message = decode_server_message(bytes);
                message && simulation::is_seen_or_heard(*message)) {
                simulation::move_to_tick(*message, 3);
                static_cast<void>(*decode_server_message(encode_message(*message)));
                has_played = true;
            }
        }
    }
    return false;
}

// A `packed` step becomes a block, with its length.
enum class TapeVerb : uint8_t { raw, packed, count };

Parser recording_parser() {
    constexpr size_t max_blocks = 8;
    Bytes tick;
    for (const Bytes& message :
         {encode_message(message::Entities{9, {}, {{5, 0, {{1, 9, 1}}}}}),
          encode_message(message::EntityMoves{9, {256, 0, 0}, {{5}}}), // as far west as one can be
          encode_message(message::Chat{"bo", "hi"}), Bytes()}) {
        append(tick, static_cast<uint32_t>(message.size()));
        tick.insert(tick.end(), message.begin(), message.end());
    }
    const Bytes seed = write_script<TapeVerb>(
        {{TapeVerb::raw, copy_of("FVXREC01")}, {TapeVerb::packed, Bytes(20)}, {TapeVerb::packed, tick}});
    return {{seed}, [play = from_file("run.fvxrec", play_recording)](ByteView input) {
                Bytes file;
                for (Step<TapeVerb>& step : read_script<TapeVerb>(input, max_blocks)) {
                    if (step.verb == TapeVerb::packed) {
                        step.bytes = compress({step.bytes});
                        append(file, static_cast<uint32_t>(step.bytes.size()));
                    }
                    file.insert(file.end(), step.bytes.begin(), step.bytes.end());
                }
                return play(text_of(file));
            }};
}

} // namespace

std::unique_ptr<Target> make_own_files_target() {
    const std::string key = format_key({1});
    const client::Settings settings{.name = "ada", .servers = {"localhost:5"}, .saved_hotbars = {{"a", {"stone"}}}};
    std::string every_setting = client::format_settings(settings);
    for (size_t comment = 0; (comment = every_setting.find("\n# ")) != std::string::npos;) {
        every_setting.erase(comment + 1, 2);
    }
    return make_family({
        text_parser({every_setting}, read_game_settings),
        text_parser(server_settings_seeds(), from_file("server.toml", read_server_settings)),
        text_parser({"localhost:27450 " + key + "\n[::1]:5 " + key}, from_file("known_servers", read_pins)),
        text_parser({"farvox-secret-key " + key + "\n"}, from_file("player.key",
                                                                   [](const Path& file) {
                                                                       return static_cast<bool>(
                                                                           Identity::load_or_create(file.string()));
                                                                   })),
        text_parser({"arena\r\n# a note\nshop\n"}, from_file("disabled-mods.txt",
                                                             [](const Path& file) {
                                                                 return static_cast<bool>(
                                                                     server::read_disabled_mods(file.parent_path()));
                                                             })),
        text_parser({"120 ~ -48 #ffbe48 flag horizon Old mine\n1 2 3 #000000 pin map\n"},
                    from_file("marks.txt", read_marks)),
        map_page_parser(),
        packed_parser({encode_map_tile({})}, read_map_tile),
        parser_of(make_cache_target()),
        recording_parser(),
    });
}

} // namespace farvox::fuzz
