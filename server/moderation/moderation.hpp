// Decides who may join, build and speak, from the settings and from what moderators have recorded.
#pragma once

#include "common/base/rate_limit.hpp"
#include "common/sim/outcome.hpp"
#include "protocol/net/link.hpp"
#include "server/moderation/moderation_settings.hpp"

#include <functional>
#include <unordered_map>

namespace farvox::server {

std::string_view name_of(Role role);

// Such as "for 2 more hours: spam".
std::string describe(const Sanction& sanction, UnixTime now);

struct Refusal {
    CloseReason reason = CloseReason::kicked;
    std::string text;
};

struct Applicant {
    std::string_view name;
    PublicKey key{};
    uint32_t ip = 0;
    std::string_view password;
    bool is_bot = false;
    size_t bots_online = 0;
    bool is_vouched = false; // by a trusted server
};

// Moderators and admins are staff. They pass the allow list, the password, bans of addresses and protected regions.
class Moderation {
public:
    // `admins` have that role whatever is recorded.
    Moderation(ModerationRecords records, ModerationSettings settings, std::vector<PublicKey> admins);

    Role role_of(const PublicKey& key) const;
    bool is_admin_by_setting(const PublicKey& key) const;

    std::optional<Refusal> check_join(const Applicant& applicant, TimePoint now, UnixTime date);
    std::optional<Refusal> check_ban(const PublicKey& key, uint32_t ip, UnixTime date) const;
    Outcome check_edit(const PublicKey& key, BlockPos pos) const;
    Result<> check_speech(const PublicKey& key, UnixTime date) const;

    // The rates that all players of an address share, on top of their own.
    bool take_edit(uint32_t ip, TimePoint now);
    bool take_line(uint32_t ip, TimePoint now);

    const ModerationRecords& records() const { return *records_; }
    const ModerationSettings& settings() const { return settings_; }

    void change_settings(ModerationSettings settings, std::vector<PublicKey> admins) {
        settings_ = std::move(settings);
        admins_ = std::move(admins);
    }

    // Edits a copy, which takes effect if that succeeds, and gives it for saving. Sanctions that have run out stay
    // in the records until their room is needed.
    Result<ModerationPtr> change(UnixTime date, const std::function<Result<>(ModerationRecords&)>& edit);

private:
    struct Rates {
        RateLimit edits;
        RateLimit lines;
        RateLimit wrong_passwords;
        TimePoint last_used;
    };

    Rates& rates_of(uint32_t ip, TimePoint now);
    std::optional<Refusal> check_password(const Applicant& applicant, TimePoint now);

    ModerationPtr records_;
    ModerationSettings settings_;
    std::vector<PublicKey> admins_;
    std::unordered_map<uint32_t, Rates> rates_;
};

} // namespace farvox::server
