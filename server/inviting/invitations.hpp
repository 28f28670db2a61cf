// Who is invited, and how they get here: the token, the links, a local world's second socket, and the router.
#pragma once

#include "common/base/files.hpp"
#include "common/platform/waiter.hpp"
#include "protocol/net/address.hpp"
#include "protocol/net/server_link.hpp"
#include "server/admin/command.hpp"
#include "server/inviting/router.hpp"

namespace farvox::server {

class Game;

constexpr const char* token_file_name = "invitation.token";

class Invitations {
public:
    // All of these outlive it.
    struct Parts {
        Game& game;
        ServerLink& link;
        Waiter& waiter;
        uint64_t network_token = 0; // under which the waiter is to report a second socket
    };

    // The token's file is made in `secrets_folder` once somebody needs a token.
    Invitations(const Parts& parts, const Path& secrets_folder);
    Invitations(const Invitations&) = delete;
    Invitations& operator=(const Invitations&) = delete;
    ~Invitations();

    // For a dedicated server. `public_address` is HOST, HOST:PORT or empty.
    void start(std::string public_address, bool asks_router);
    void set_public_address(std::string public_address) { public_address_ = std::move(public_address); }

    // Call in each round of the loop, before the game's service.
    void service();

    // Tells those who came from elsewhere that a local world is closed, so that they do not wait for it.
    void dismiss_guests();

    // `invite`. It must not outlive this.
    Command command();

private:
    bool is_local() const;
    void follow(const message::Share& wish);
    Result<> open(const std::string& address);
    void close_entrance();
    void keep_door();
    Result<> replace_token();

    std::string link_to(const std::optional<HostPort>& server) const;
    message::Sharing sharing() const;
    Answer describe_link();
    void log_link();

    Parts parts_;
    Path token_file_;
    std::string token_;
    std::string public_address_;
    Reach reach_ = Reach::closed;
    std::optional<Entrance> entrance_;
    TimePoint closes_at_; // once `reach_` is closed, the entrance stays for the farewells to get through
    std::string problem_; // with the owner's last wish
    RouterReport router_report_;
    bool was_invite_only_ = false;
    Router router_;
};

} // namespace farvox::server
