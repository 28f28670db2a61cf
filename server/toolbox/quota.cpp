#include "server/toolbox/quota.hpp"

#include "protocol/net/ip_range.hpp"
#include "server/toolbox/limits.hpp"

#include <algorithm>
#include <cmath>

namespace farvox::server {

int64_t Quota::left(const Payer& payer, TimePoint now) const {
    const double spent = to_seconds(until_full(payer, now)) / to_seconds(period) * static_cast<double>(blocks_);
    return std::max<int64_t>(blocks_ - std::llround(spent), 0);
}

Duration Quota::wait_for(const Payer& payer, int64_t blocks, TimePoint now) const {
    return std::max(until_full(payer, now) + time_for(blocks) - period, Duration::zero());
}

void Quota::spend(const Payer& payer, int64_t blocks, TimePoint now) {
    for (const Account& account : {Account(payer.key), Account(subscriber_of(payer.ip).first())}) {
        make_room(now);
        TimePoint& full_at = full_at_.try_emplace(account, now).first->second;
        full_at = std::max(full_at, now) + time_for(blocks);
    }
}

Duration Quota::time_for(int64_t blocks) const {
    return from_seconds(to_seconds(period) * static_cast<double>(blocks) /
                        static_cast<double>(std::max<int64_t>(blocks_, 1)));
}

Duration Quota::until_full(const Payer& payer, TimePoint now) const {
    TimePoint latest = now;
    for (const Account& account : {Account(payer.key), Account(subscriber_of(payer.ip).first())}) {
        if (const auto found = full_at_.find(account); found != full_at_.end()) {
            latest = std::max(latest, found->second);
        }
    }
    return latest - now;
}

void Quota::make_room(TimePoint now) {
    if (full_at_.size() >= limits::quota_accounts) {
        const auto least = std::ranges::min_element(full_at_, {}, [](const auto& entry) { return entry.second; });
        std::erase_if(full_at_,
                      [until = std::max(least->second, now)](const auto& entry) { return entry.second <= until; });
    }
}

} // namespace farvox::server
