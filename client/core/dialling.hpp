// Makes a client for a server: looks it up, decides which key it must prove, and starts to connect.
#pragma once

#include "client/core/client.hpp"
#include "protocol/net/invitation.hpp"

#include <future>

namespace farvox::client {

// The profile's key, made on first use.
Result<Identity> load_profile_identity(const std::string& profile);

struct Target {
    Invitation invitation;
    std::string profile;
    ClientOptions client;
    std::optional<Ip> sent_by{}; // The server whose gate this is. Without one, the user chose it.
};

// A server may send a player on only to addresses that are no closer to them than its own.
bool may_send_on(const Ip& server, const Ip& target);

// A client, and what it was made for.
class Dialled {
public:
    // Blocks only to look the host up.
    static Result<Dialled> dial(Target target);

    Client& client() const { return *client_; }

    // Once the server has proved its key, the invitation has that.
    const Target& target() const { return target_; }

    // Services the client, and pins the key of a server that had none. True if there is more to read.
    bool service(TimePoint now, bool is_seldom);

private:
    Dialled(Target target, std::unique_ptr<Client> client, bool pins_key)
        : target_(std::move(target)), client_(std::move(client)), pins_key_(pins_key) {}

    Target target_;
    std::unique_ptr<Client> client_;
    bool pins_key_;
};

// Dials on a thread of its own. Unlike with std::async, whoever loses interest need not wait for the resolver.
std::future<Result<Dialled>> dial_in_background(Target target);

} // namespace farvox::client
