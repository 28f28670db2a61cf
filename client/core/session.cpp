#include "client/core/session.hpp"

#include "client/core/io_thread.hpp"
#include "common/base/text.hpp"
#include "common/platform/user.hpp"

#include <bit>
#include <utility>

namespace farvox::client {
namespace {

constexpr Duration longest_farewell = std::chrono::milliseconds(500);

uint64_t random_session() {
    std::array<uint8_t, sizeof(uint64_t)> bytes{};
    fill_random(bytes);
    return std::bit_cast<uint64_t>(bytes);
}

} // namespace

std::string default_profile() {
    return (user_data_folder() / "farvox").string();
}

Result<std::unique_ptr<Session>> Session::connect(std::shared_ptr<IoThread> io, SessionOptions options) {
    FARVOX_TRY(check_player_name(options.client.name));
    const Invitation invitation = FARVOX_TRY(parse_invitation(options.address));

    const std::string cache_folder = options.profile + "/cache";
    PieceCache::give_way(cache_folder); // also for a local world, which uses none and needs the room
    options.client.cache_folder = options.use_cache ? cache_folder : "";
    options.client.session = random_session();
    Dialled dialled = FARVOX_TRY(Dialled::dial({invitation, options.profile, std::move(options.client)}));
    return std::unique_ptr<Session>(new Session(std::move(io), std::move(dialled), options.persistence));
}

Session::Session(std::shared_ptr<IoThread> io, Dialled dialled, Persistence persistence)
    : io_(std::move(io)), present_(std::move(dialled)), successor_(persistence) {
    io_->add(*this, present_.client().wait_handle());
}

Session::~Session() {
    Client& client = present_.client();
    {
        std::unique_lock lock(mutex_);
        const bool connected = client.server_key().has_value();
        client.leave();
        serviced_.wait_for(lock, longest_farewell, [&] { return !connected || client.idle(); });
    }
    io_->remove(client.wait_handle());
}

Session::Locked Session::lock() {
    return Locked(*this);
}

bool Session::wait(const std::function<bool(Client&)>& done, Duration timeout) {
    std::unique_lock lock(mutex_);
    bool held = false;
    serviced_.wait_for(lock, timeout, [&] {
        held = done(present_.client());
        return held || present_.client().phase() == Phase::closed || successor_.is_ready();
    });
    return held;
}

bool Session::take_successor() {
    const std::scoped_lock handover(handover_mutex_);
    std::unique_lock lock(mutex_);
    if (!successor_.is_ready() || present_.client().phase() == Phase::closed) {
        return false;
    }
    Dialled next = successor_.take(present_.client());
    const Dialled earlier = std::exchange(present_, std::move(next));
    const SystemHandle handle = present_.client().wait_handle();
    lock.unlock();

    io_->remove(earlier.client().wait_handle());
    io_->add(*this, handle);
    return true;
}

std::string Session::address() {
    const std::scoped_lock lock(mutex_);
    return to_string(present_.target().invitation.server);
}

bool Session::service(TimePoint now, bool is_seldom) {
    bool more = false;
    {
        const std::scoped_lock lock(mutex_);
        more = present_.service(now, is_seldom);
        more = successor_.service(present_, now) || more;
    }
    serviced_.notify_all();
    return more;
}

} // namespace farvox::client
