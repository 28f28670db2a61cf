// How many blocks the tools may still change for a player. Each key and each address has an account, and a tool draws
// on both, so neither a new key nor a new connection brings a new allowance.
#pragma once

#include "common/base/clock.hpp"
#include "common/platform/network.hpp"
#include "protocol/net/identity.hpp"

#include <map>
#include <variant>

namespace farvox::server {

class Quota {
public:
    struct Payer {
        PublicKey key{};
        Ip ip;
    };

    // What is spent comes back evenly, all of it within this time.
    static constexpr Duration period = std::chrono::hours(1);

    explicit Quota(int64_t blocks) : blocks_(blocks) {}

    int64_t size() const { return blocks_; }
    void resize(int64_t blocks) { blocks_ = blocks; }
    int64_t left(const Payer& payer, TimePoint now) const;

    // Until left() is at least that. It must not be above size().
    Duration wait_for(const Payer& payer, int64_t blocks, TimePoint now) const;

    // It may go into debt.
    void spend(const Payer& payer, int64_t blocks, TimePoint now);

private:
    using Account = std::variant<PublicKey, Ip>;

    Duration time_for(int64_t blocks) const;
    Duration until_full(const Payer& payer, TimePoint now) const;
    void make_room(TimePoint now);

    int64_t blocks_;
    std::map<Account, TimePoint> full_at_;
};

} // namespace farvox::server
