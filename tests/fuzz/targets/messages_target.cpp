// The decoders of messages and of the catalogue by themselves, which is a thousand times as fast as with a game behind.

#include "common/sim/limits.hpp"
#include "tests/fuzz/rig/samples.hpp"
#include "tests/fuzz/targets/family.hpp"
#include "tests/fuzz/targets/sample_messages.hpp"

#include <set>

namespace farvox::fuzz {
namespace {

// Decoding escapes control characters, which may take a text past its bound.
constexpr size_t uncut_bytes = 2 * limits::kib;

bool is_of_a_newer_version(const ServerMessage& message) {
    return std::holds_alternative<std::monostate>(message);
}

bool is_of_a_newer_version(const ClientMessage& message) {
    const auto* use = std::get_if<message::UseTool>(&message);
    return std::holds_alternative<std::monostate>(message) || (use != nullptr && !use->order);
}

// What decodes must encode to bytes that decode, and to the same bytes from then on.
template <typename Message>
Parser message_parser(const std::vector<std::vector<Message>>& talks, Result<Message> (*decode)(ByteView)) {
    Parser parser{.run = [decode](ByteView input) {
        const Result<Message> message = decode(input);
        if (message && !is_of_a_newer_version(*message)) {
            const Bytes again = encode_message(*message);
            FARVOX_ASSERT(again.size() > uncut_bytes || encode_message(*decode(again)) == again);
        }
        return static_cast<bool>(message);
    }};

    std::set<size_t> kinds;
    for (const std::vector<Message>& talk : talks) {
        for (const Message& message : talk) {
            parser.seeds.push_back(encode_message(message));
            kinds.insert(message.index());
        }
    }
    FARVOX_ASSERT(kinds.size() == std::variant_size_v<Message> - 1); // a new message needs a sample
    return parser;
}

bool read_catalogue(ByteView encoded) {
    const Result<Catalogue> catalogue = decode_catalogue(encoded);
    const auto has_grown = [](const ItemType& item) { return item.about.size() > limits::item_about_bytes; };
    if (catalogue && std::ranges::none_of(catalogue->items->items(), has_grown)) {
        const Bytes whole = encode_catalogue(*catalogue, CatalogueForm::every_state);
        const Catalogue from_runs = *decode_catalogue(encode_catalogue(*catalogue));
        FARVOX_ASSERT(encode_catalogue(from_runs, CatalogueForm::every_state) == whole);
    }
    return static_cast<bool>(catalogue);
}

} // namespace

std::unique_ptr<Target> make_messages_target() {
    std::vector<std::vector<ClientMessage>> from_client = sample_client_talks();
    from_client.push_back(
        {message::Join{.name = "ada", .password = "x", .catalogue = AssetHash{1}, .token = "a", .voucher = {1}},
         message::CloseForm{1}});
    std::vector<std::vector<ServerMessage>> from_server = sample_server_talks();
    from_server.push_back({message::Welcome{.player = 1, .catalogue = {1, 2}, .max_view = 200}});
    return make_family({
        message_parser(from_client, decode_client_message),
        message_parser(from_server, decode_server_message),
        packed_parser({encode_catalogue(sample_catalogue())}, read_catalogue),
    });
}

} // namespace farvox::fuzz
