#include "server/moderation/moderation.hpp"

#include "common/base/text.hpp"
#include "protocol/net/ip_range.hpp"
#include "protocol/net/link_guard.hpp"
#include "server/moderation/limits.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// A ban is recorded under the text of its range, so each range that holds the address is looked up.
const Sanction* find_ban_of(const Ip& ip, const std::map<std::string, Sanction>& bans, UnixTime date) {
    const int widest = ip.is_v4() ? IpRange::bits_before_ipv4 : 0;
    for (int bits = IpRange::all_bits; bits >= widest && !bans.empty(); --bits) {
        if (const Sanction* ban = find_active(bans, to_string(IpRange(ip, bits)), date)) {
            return ban;
        }
    }
    return nullptr;
}

// In the largest unit of which there are at least two.
std::string time_left(int64_t seconds) {
    constexpr std::array<std::pair<int64_t, const char*>, 3> units{
        {{seconds_per_day, "days"}, {3600, "hours"}, {60, "minutes"}}};
    for (const auto& [length, name] : units) {
        if (seconds >= 2 * length) {
            return fmt::format("{} more {}", (seconds + length / 2) / length, name);
        }
    }
    return fmt::format("{} more second{}", seconds, seconds == 1 ? "" : "s");
}

// The time that it takes depends on the guess alone.
bool is_same_secret(std::string_view guess, std::string_view secret) {
    size_t difference = guess.size() ^ secret.size();
    for (size_t index = 0; index < guess.size(); ++index) {
        difference |= static_cast<uint8_t>(guess[index] ^ secret[index % secret.size()]);
    }
    return difference == 0;
}

size_t count_records(const ModerationRecords& records) {
    size_t count = records.roles.size() + records.allowed.size() + records.bans.size() + records.mutes.size();
    for (const auto& [name, region] : records.regions) {
        count += region.members.size();
    }
    return count;
}

// A sanction that seems to have run out may only have met a wrong clock. So it stays until its room is needed, and
// then the one that ended first goes.
void make_room(ModerationRecords& records, UnixTime date) {
    const auto end_of = [](const auto& entry) { return entry.second.until.value_or(INT64_MAX); };
    while (count_records(records) > limits::moderation_records) {
        const auto ban = std::ranges::min_element(records.bans, {}, end_of);
        const auto mute = std::ranges::min_element(records.mutes, {}, end_of);
        const UnixTime ban_end = ban != records.bans.end() ? end_of(*ban) : INT64_MAX;
        const UnixTime mute_end = mute != records.mutes.end() ? end_of(*mute) : INT64_MAX;
        if (std::min(ban_end, mute_end) > date) {
            return;
        }
        ban_end < mute_end ? records.bans.erase(ban) : records.mutes.erase(mute);
    }
}

Result<> check_limits(const ModerationRecords& records) {
    if (records.regions.size() > limits::regions) {
        return fail("there may be at most {} regions; remove one first", limits::regions);
    }
    if (count_records(records) > limits::moderation_records) {
        return fail("there may be at most {} roles, allowed players, bans, mutes and members; remove one first",
                    limits::moderation_records);
    }
    return {};
}

} // namespace

std::string_view name_of(Role role) {
    constexpr std::array names{"visitor", "builder", "moderator", "admin"};
    return names.at(static_cast<size_t>(role));
}

const Sanction* find_active(const std::map<std::string, Sanction>& sanctions, const std::string& who, UnixTime date) {
    const auto found = sanctions.find(who);
    return found != sanctions.end() && found->second.until.value_or(INT64_MAX) > date ? &found->second : nullptr;
}

std::string describe(const Sanction& sanction, UnixTime now) {
    return fmt::format("for {}{}{}", sanction.until ? time_left(*sanction.until - now) : "good",
                       sanction.reason.empty() ? "" : ": ", sanction.reason);
}

Moderation::Moderation(ModerationRecords records, ModerationSettings settings, std::vector<PublicKey> admins)
    : records_(std::make_shared<const ModerationRecords>(std::move(records))), settings_(std::move(settings)),
      admins_(std::move(admins)) {}

Role Moderation::role_of(const PublicKey& key) const {
    if (is_admin_by_setting(key)) {
        return Role::admin;
    }
    const auto granted = records_->roles.find(format_key(key));
    return granted != records_->roles.end() ? granted->second.role : settings_.default_role;
}

bool Moderation::is_admin_by_setting(const PublicKey& key) const {
    return std::ranges::find(admins_, key) != admins_.end();
}

std::optional<Refusal> Moderation::check_join(const Applicant& applicant, TimePoint now, UnixTime date) {
    if (std::optional<Refusal> banned = check_ban(applicant.key, applicant.ip, date)) {
        return banned;
    }
    if (std::optional<Refusal> uninvited = check_invitation(applicant)) {
        return uninvited;
    }
    if (role_of(applicant.key) >= Role::moderator) {
        return std::nullopt;
    }
    if (settings_.allow_list && !records_->allowed.contains(format_key(applicant.key)) &&
        !records_->allowed.contains(fold_case(applicant.name))) {
        return Refusal{CloseReason::not_allowed, "You are not on this server's allow list. Ask its admin to add you."};
    }
    if (applicant.is_bot && settings_.max_bots && applicant.bots_online >= *settings_.max_bots) {
        return Refusal{CloseReason::not_allowed,
                       *settings_.max_bots == 0 ? "This server allows no bots." : "This server allows no more bots."};
    }
    return applicant.is_vouched ? std::nullopt : check_password(applicant, now);
}

std::optional<Refusal> Moderation::check_ban(const PublicKey& key, const Ip& ip, UnixTime date) const {
    const Sanction* ban = find_active(records_->bans, format_key(key), date);
    if (ban == nullptr && role_of(key) < Role::moderator) {
        ban = find_ban_of(ip, records_->bans, date);
    }
    if (ban == nullptr || key == settings_.immune) {
        return std::nullopt;
    }
    return Refusal{CloseReason::banned, "You are banned from this server " + describe(*ban, date)};
}

Outcome Moderation::check_edit(const PublicKey& key, BlockPos pos) const {
    const Role role = role_of(key);
    if (role != Role::builder) {
        return role == Role::visitor ? Outcome::not_allowed : Outcome::accepted;
    }
    const auto keeps_out = [&](const auto& entry) {
        return entry.second.contains(pos) && entry.second.is_protected() &&
               !entry.second.members.contains(format_key(key));
    };
    return std::ranges::any_of(records_->regions, keeps_out) ? Outcome::protected_area : Outcome::accepted;
}

Result<> Moderation::check_speech(const PublicKey& key, UnixTime date) const {
    if (const Sanction* mute = find_active(records_->mutes, format_key(key), date);
        mute != nullptr && key != settings_.immune) {
        return fail("you are muted {}", describe(*mute, date));
    }
    return {};
}

bool Moderation::take_edit(const Ip& ip, TimePoint now) {
    return !is_limited_address(ip) || rates_of(ip, now).edits.take(now);
}

bool Moderation::take_line(const Ip& ip, TimePoint now) {
    return !is_limited_address(ip) || rates_of(ip, now).lines.take(now);
}

Result<ModerationPtr> Moderation::change(UnixTime date, const std::function<Result<>(ModerationRecords&)>& edit) {
    ModerationRecords changed = *records_;
    FARVOX_TRY(edit(changed));
    make_room(changed, date);
    FARVOX_TRY(check_limits(changed));
    records_ = std::make_shared<const ModerationRecords>(std::move(changed));
    return records_;
}

Moderation::Rates& Moderation::rates_of(const Ip& address, TimePoint now) {
    const Ip ip = subscriber_of(address).first();
    if (rates_.size() >= limits::remembered_addresses && !rates_.contains(ip)) {
        rates_.erase(std::ranges::min_element(rates_, {}, [](const auto& entry) { return entry.second.last_used; }));
    }
    const double factor = rate_factor_for(settings_.max_per_address);
    const Rates fresh{.edits = {limits::edits_per_second * factor, limits::edit_burst * factor},
                      .lines = {limits::chat_lines_per_second * factor, limits::chat_burst * factor},
                      .wrong_passwords = {limits::wrong_passwords_per_second, limits::wrong_password_burst}};
    Rates& rates = rates_.try_emplace(ip, fresh).first->second;
    rates.last_used = now;
    return rates;
}

// A world may come with staff whom its owner never chose, so they pass only on a server that a setting closed.
std::optional<Refusal> Moderation::check_invitation(const Applicant& applicant) const {
    const bool is_kept_to_network = door_.asks == Door::Asks::those_from_afar && !is_nearby(applicant.ip);
    const bool is_asked = door_.asks == Door::Asks::everybody || is_kept_to_network ||
                          (settings_.invite_only && role_of(applicant.key) < Role::moderator);
    if (!is_asked || is_admin_by_setting(applicant.key) ||
        (!door_.token.empty() && is_same_secret(applicant.token, door_.token))) {
        return std::nullopt;
    }
    return Refusal{CloseReason::not_invited, applicant.token.empty()
                                                 ? std::string(describe(CloseReason::not_invited))
                                                 : "That invitation is old or mistyped. Ask for the link again."};
}

// Once an address has used up its guesses, even the right password is refused, or guessing could go on.
std::optional<Refusal> Moderation::check_password(const Applicant& applicant, TimePoint now) {
    if (settings_.password.empty()) {
        return std::nullopt;
    }
    if (applicant.password.empty()) {
        return Refusal{CloseReason::wrong_password, "This server needs a password."};
    }
    RateLimit& guesses = rates_of(applicant.ip, now).wrong_passwords;
    RateLimit after_this_guess = guesses;
    if (!after_this_guess.take(now)) {
        return Refusal{CloseReason::too_many_requests, "Too many wrong passwords. Try again in a minute."};
    }
    if (!is_same_secret(applicant.password, settings_.password)) {
        guesses = after_this_guess;
        return Refusal{CloseReason::wrong_password, "That is not this server's password."};
    }
    return std::nullopt;
}

} // namespace farvox::server
