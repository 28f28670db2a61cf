#include "protocol/net/link.hpp"

#include <algorithm>

namespace farvox {
namespace {

struct Wording {
    std::string_view name;
    std::string_view sentence;
};

// In the order of CloseReason.
constexpr auto wordings = std::to_array<Wording>({
    {"connection_lost", "The connection was lost."},
    {"left", "The other side left."},
    {"wrong_version", "The server and the client speak different versions of the protocol. Update the older one."},
    {"name_taken", "That name belongs to another player's key on this server. Choose another name."},
    {"server_full", "The server is full. Try again later."},
    {"bad_message", "The connection was closed because of an invalid message."},
    {"kicked", "You were removed from the server."},
    {"shutting_down", "The server is shutting down."},
    {"replaced", "You joined again from somewhere else."},
    {"changed_server_key", "The server's key is not the one it had before."},
    {"no_answer", "The server does not answer. Check the address and port, and that UDP is let through."},
    {"too_slow", "The connection was too slow to keep up."},
    {"bad_name", "The server does not accept that name."},
    {"banned", "You are banned from this server."},
    {"not_allowed", "The server lets only some players in. Ask its admin."},
    {"wrong_password", "The server needs the right password."},
    {"too_many_requests", "Too many connections or messages came from your address. Try again in a minute."},
    {"restarting", "The server is restarting."},
    {"not_invited", "This world admits only those who have its invitation. Ask for the link."},
    {"unknown", "The connection was closed for a reason that this version does not know."},
});
static_assert(wordings.size() == static_cast<size_t>(CloseReason::unknown) + 1);

const Wording& wording_of(CloseReason reason) {
    return wordings[static_cast<size_t>(std::min(reason, CloseReason::unknown))];
}

} // namespace

std::string_view name_of(CloseReason reason) {
    return wording_of(reason).name;
}

std::string_view describe(CloseReason reason) {
    return wording_of(reason).sentence;
}

} // namespace farvox
