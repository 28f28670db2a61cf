// The settings that decide who gets in, and as what.
#pragma once

#include "protocol/net/identity.hpp"
#include "protocol/net/limits.hpp"
#include "server/store/world/moderation_records.hpp"

namespace farvox::server {

struct ModerationSettings {
    Role default_role = Role::builder;
    bool allow_list = false;
    std::string password; // Empty for none.
    std::optional<size_t> max_bots;
    size_t max_per_address = limits::connections_per_address;
    bool invite_only = false;
    std::optional<PublicKey> immune{}; // to bans and mutes: a local world may come with some against its new owner
    std::vector<PublicKey> trusted_servers{}; // whose vouchers stand in for the password
};

} // namespace farvox::server
