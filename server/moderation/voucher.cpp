#include "server/moderation/voucher.hpp"

#include "common/base/byte_io.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

// A game shows it again whenever it reconnects, so it lasts a long sitting.
constexpr int64_t voucher_lifetime_s = seconds_per_day;

// The label keeps the signature from meaning anything in a handshake, where the same key signs.
Bytes voucher_statement(const PublicKey& issuer, const Passage& passage, UnixTime until) {
    constexpr std::string_view label = "farvox gate voucher";
    Bytes statement(label.begin(), label.end());
    for (const PublicKey& key : {issuer, passage.player, passage.destination}) {
        std::ranges::copy(key, std::back_inserter(statement));
    }
    append<int64_t>(statement, until);
    return statement;
}

} // namespace

Bytes write_voucher(const Identity& issuer, const Passage& passage, UnixTime now) {
    const UnixTime until = now + voucher_lifetime_s;
    Bytes voucher(issuer.public_key().begin(), issuer.public_key().end());
    append<int64_t>(voucher, until);
    std::ranges::copy(issuer.sign(voucher_statement(issuer.public_key(), passage, until)), std::back_inserter(voucher));
    return voucher;
}

Result<> check_voucher(ByteView voucher, const Passage& passage, std::span<const PublicKey> trusted, UnixTime now) {
    PublicKey issuer{};
    Signature signature{};
    ByteReader reader(voucher);
    std::ranges::copy(reader.take(issuer.size()), issuer.begin());
    const auto until = reader.read<int64_t>();
    std::ranges::copy(reader.take(signature.size()), signature.begin());
    if (reader.overran() || !reader.rest().empty()) {
        return fail("the gate's voucher is damaged");
    }
    if (std::ranges::find(trusted, issuer) == trusted.end()) {
        return fail("the gate's server is not among this one's trusted_servers");
    }
    if (!is_signed_by(issuer, voucher_statement(issuer, passage, until), signature)) {
        return fail("the gate's voucher is not for this player and this server");
    }
    if (now >= until) {
        return fail("the gate's voucher has run out");
    }
    return {};
}

} // namespace farvox::server
