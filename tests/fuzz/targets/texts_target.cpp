// Short texts that people type or strangers send, each of which has a parser of its own.

#include "common/base/text.hpp"
#include "protocol/net/invitation.hpp"
#include "protocol/net/ip_range.hpp"
#include "protocol/wire/command_syntax.hpp"
#include "server/livemap/tile_urls.hpp"
#include "server/mapping/translator.hpp"
#include "server/moderation/voucher.hpp"
#include "server/web/http_messages.hpp"
#include "tests/fuzz/rig/samples.hpp"
#include "tests/fuzz/targets/family.hpp"

namespace farvox::fuzz {

using namespace server;

namespace {

bool read_http_head(std::string_view text) {
    const std::optional<HttpRequest> request = parse_http_request(std::string(text) + "\r\n\r\n");
    if (!request) {
        return false;
    }
    if (const std::optional<TileKey> tile = parse_tile_path(request->path)) {
        FARVOX_ASSERT(!tile->columns().empty());
    }
    if (const auto tiles = parse_tile_range(request->parameter("tiles"))) {
        FARVOX_ASSERT(!tiles->empty() && tiles->front().exists());
    }

    // Nothing of a request gets into the head of its answer.
    static const HttpAnswer answer = HttpAnswer::lasting("text/plain", "a page");
    const std::string head = format_http_answer(*request, answer).head;
    FARVOX_ASSERT(head.find("\r\n\r\n") == head.size() - 4);
    return true;
}

bool read_invitation(std::string_view text) {
    const Result<Invitation> invitation = parse_invitation(text);
    FARVOX_ASSERT(!invitation || *parse_invitation(to_string(*invitation)) == *invitation);
    FARVOX_ASSERT(without_secret(text).find('/') == std::string::npos);
    return static_cast<bool>(invitation);
}

bool read_ip_range(std::string_view text) {
    const Result<IpRange> range = parse_ip_range(text);
    FARVOX_ASSERT(!range || (*parse_ip_range(to_string(*range)) == *range && range->contains(range->first())));
    return static_cast<bool>(range);
}

// Only the very voucher that was written may pass.
Parser voucher_parser() {
    const Identity issuer({1});
    const Passage passage{{2}, {3}};
    const Bytes written = write_voucher(issuer, passage, 0);
    return {{written}, [=](ByteView input) {
                const bool passes = static_cast<bool>(check_voucher(input, passage, {&issuer.public_key(), 1}, 1));
                FARVOX_ASSERT(passes == std::ranges::equal(input, written));
                return passes;
            }};
}

bool read_words(std::string_view text) {
    const std::string escaped = escape_controls(text);
    FARVOX_ASSERT(is_plain_text(escaped) && (escaped == text) == is_plain_text(text));
    FARVOX_ASSERT(!check_chat_text(text) || is_plain_text(text));
    FARVOX_ASSERT(!check_sign_text(text) || std::ranges::all_of(split(text, '\n'), is_plain_text));
    static_cast<void>(nearest_word(text, {"stone", "oak_planks"}));
    if (!check_player_name(text)) {
        return false;
    }
    const std::string folded = fold_case(text);
    FARVOX_ASSERT(is_plain_text(folded) && fold_case(folded) == folded && !look_of_name(text).empty());
    return true;
}

bool complete_command(std::string_view line) {
    static const std::vector<CommandSyntax> commands{
        {"fill", "", {{"X Y Z", ArgumentKind::position}, {"BLOCK", ArgumentKind::block, true}}},
        {"fill", "", {{"PLAYER", ArgumentKind::player, true}, {"TEXT", ArgumentKind::text}}}};
    return !arguments_at_end(commands, line).empty();
}

bool read_state(std::string_view text) {
    const BlockRegistry& blocks = *base_content().blocks;
    const Result<StateId> state = blocks.parse(text);
    FARVOX_ASSERT(!state || *blocks.parse(blocks[*state].text) == *state);
    return static_cast<bool>(state);
}

bool read_item(std::string_view text) {
    const Result<ItemStack> stack = base_content().items->parse_stack(text, 1);
    FARVOX_ASSERT(!stack || *ItemData::parse(stack->data.text()) == stack->data);
    return static_cast<bool>(stack);
}

// The first byte stands for Minecraft's version.
bool translate_name(const TranslatorPtr& translator, std::string_view text) {
    constexpr int32_t versions_per_step = 16;
    if (text.empty()) {
        return false;
    }
    const int32_t version = static_cast<uint8_t>(text[0]) * versions_per_step;
    text.remove_prefix(1);
    const std::vector<Biome> biomes{{.name = "plains"}, {.name = "desert"}};
    const StateId state = translator->block(text, version).state;
    FARVOX_ASSERT(state < base_content().blocks->size());
    FARVOX_ASSERT(translator->item(text) < base_content().items->items().size());
    FARVOX_ASSERT(translator->biome(text, biomes) < biomes.size());
    FARVOX_ASSERT(translator->biome_of_ground(text, biomes).value_or(0) < biomes.size());
    return state != air;
}

} // namespace

std::unique_ptr<Target> make_texts_target() {
    const std::string key = format_key({1});
    return make_family({
        text_parser({"GET /tiles/0/-3/7.png HTTP/1.1\r\nIf-None-Match: \"1\"\r\nAccept-Encoding: gzip",
                     "HEAD /closeups/2/1/1.png HTTP/1.0\r\nConnection: close\r\nRange: bytes=0-1",
                     "GET /state.json?tiles=1,-2,3,4,4&name=a%20b HTTP/1.1\r\nContent-Length: 0"},
                    read_http_head),
        text_parser({"farvox://[2001:db8::1]:5/" + key + "/token", "<FARVOX://Example.org/" + key + "/>",
                     "[fe80::1%eth0]:9", "localhost"},
                    read_invitation),
        text_parser({"192.0.2.0/24", "2001:db8::/48", "192.0.2.7:80", "::ffff:192.0.2.1"}, read_ip_range),
        voucher_parser(),
        text_parser({"Ada_1", "Zoe\u0308", "Ωμέγα", "Маша", "李雷", "\u1112\u1161\u11AB"}, read_words),
        text_parser({"fill 1 2 3 st", "fill ada one two"}, complete_command),
        text_parser({"stone", "oak_stairs[facing=east,half=top]"}, read_state),
        text_parser({"stick", "iron_pickaxe[name=Old%20Faithful,wear=3]"}, read_item),
        text_parser({"zminecraft:oak_stairs[facing=east,waterlogged=true]", "Zlegacy:35:4", "zminecraft:grass_path",
                     " default:torch_wall[param2=3]", " mod:red_wool_slab"},
                    std::bind_front(translate_name, *load_translator(base_content()))),
    });
}

} // namespace farvox::fuzz
