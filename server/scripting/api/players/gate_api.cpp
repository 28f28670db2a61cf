// Sending a player to another server.

#include "common/base/log.hpp"
#include "protocol/net/invitation.hpp"
#include "server/game/game.hpp"
#include "server/moderation/voucher.hpp"
#include "server/scripting/binding/api.hpp"
#include "server/scripting/types/player_handle.hpp"
#include "server/scripting/types/replies.hpp"

namespace farvox::server {
namespace {

constexpr int64_t steps_per_gate_check = 500;
constexpr int64_t steps_per_voucher = 20'000;
constexpr size_t longest_gate_text = 400;

Result<Invitation> parse_gate(const Game& game, std::string_view text) {
    if (text.size() > longest_gate_text) {
        return fail("an invitation has at most {} bytes", longest_gate_text);
    }
    Invitation invitation = FARVOX_TRY(parse_invitation(text));
    if (!invitation.key) {
        return fail("a gate needs the other server's key: give its whole invitation, farvox://HOST:PORT/KEY");
    }
    if (!invitation.token.empty()) {
        return fail("every traveller would learn the secret at the end of that invitation; leave it off. To admit only "
                    "travellers, give the other server a password, and this one's key in its trusted_servers");
    }
    if (*invitation.key == game.identity().public_key()) {
        return fail("that is this server's own key, so the gate would lead nowhere");
    }
    return invitation;
}

YesOrWhyNot send_through_gate(Script& script, const PlayerHandle& handle, std::string_view link,
                              const std::optional<std::string>& label) {
    script.charge(steps_per_voucher);
    Game& game = script.game();
    const Invitation invitation = or_throw(parse_gate(game, link));
    const std::string name = label.value_or(to_string(invitation.server));
    or_throw(check_line("the label", name));
    const Player& player = handle.get(script);
    if (!player.shows_forms) {
        return {false, "That game is too old to take a gate. Update it, or join " + to_string(invitation.server) + "."};
    }
    const Bytes voucher = write_voucher(game.identity(), {player.key, *invitation.key}, game.settings().wall_clock());
    game.play().players.send(player, Channel::world, message::Transfer{to_string(invitation), voucher, name});
    log::info("{} is sent to {}", player.info.name, to_string(invitation.server));
    return {true, std::nullopt};
}

} // namespace

void gate_api(Api& api) {
    api.topic("Gates", "[gates.md](../admins/gates.md) is the guide.");
    api.method("send_to(invitation, label)",
               "Sends them to the server of `farvox://HOST:PORT/KEY`, with this one's voucher. They leave once they "
               "are in there, and otherwise stay and are told why. Gives `false` and a reason for a game too old.",
               send_through_gate);
    api.function("check_gate(invitation)", "Why `send_to` would not take it; nil if it would.",
                 [](Script& script, std::string_view link) {
                     script.charge(steps_per_gate_check);
                     const Result<Invitation> invitation = parse_gate(script.game(), link);
                     return invitation ? std::nullopt : std::optional(invitation.error().message);
                 });
    api.function("server_key()", "This server's public key, as its invitation has it.",
                 [](Script& script) { return format_key(script.game().identity().public_key()); });
}

} // namespace farvox::server
