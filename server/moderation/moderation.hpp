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

// Null if there is none, or it has run out.
const Sanction* find_active(const std::map<std::string, Sanction>& sanctions, const std::string& who, UnixTime date);

struct Refusal {
    CloseReason reason = CloseReason::kicked;
    std::string text;
};

struct Applicant {
    std::string_view name;
    PublicKey key{};
    Ip ip;
    std::string_view password;
    bool is_bot = false;
    size_t bots_online = 0;
    std::string_view token{};
    bool is_vouched = false; // by a trusted server
};

// Who needs the invitation's token, whatever the `invite_only` setting says.
struct Door {
    enum class Asks : uint8_t { nobody, those_from_afar, everybody };

    Asks asks = Asks::nobody;
    std::string token{}; // While it is empty, none fits.
};

// Moderators and admins are staff. They pass the allow list, the password, bans of addresses and protected regions.
class Moderation {
public:
    // `admins` have that role whatever is recorded.
    Moderation(ModerationRecords records, ModerationSettings settings, std::vector<PublicKey> admins);

    Role role_of(const PublicKey& key) const;
    bool is_admin_by_setting(const PublicKey& key) const;

    std::optional<Refusal> check_join(const Applicant& applicant, TimePoint now, UnixTime date);
    std::optional<Refusal> check_ban(const PublicKey& key, const Ip& ip, UnixTime date) const;
    Outcome check_edit(const PublicKey& key, BlockPos pos) const;
    Result<> check_speech(const PublicKey& key, UnixTime date) const;

    // The rates that all players of an address, or of a /64 in IPv6, share, on top of their own.
    bool take_edit(const Ip& ip, TimePoint now);
    bool take_line(const Ip& ip, TimePoint now);

    const Door& door() const { return door_; }
    void set_door(Door door) { door_ = std::move(door); }
    bool is_invite_only() const { return settings_.invite_only || door_.asks == Door::Asks::everybody; }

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

    Rates& rates_of(const Ip& address, TimePoint now);
    std::optional<Refusal> check_invitation(const Applicant& applicant) const;
    std::optional<Refusal> check_password(const Applicant& applicant, TimePoint now);

    ModerationPtr records_;
    ModerationSettings settings_;
    std::vector<PublicKey> admins_;
    std::unordered_map<Ip, Rates> rates_; // by the first address of each subscriber
    Door door_;
};

} // namespace farvox::server
