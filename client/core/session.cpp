#include "client/core/session.hpp"

#include "client/core/io_thread.hpp"
#include "common/asset/installed.hpp"
#include "common/base/log.hpp"
#include "common/base/text.hpp"
#include "common/platform/user.hpp"
#include "protocol/net/enet_transport.hpp"
#include "protocol/net/known_servers.hpp"

#include <utility>

namespace farvox::client {
namespace {

constexpr Duration longest_farewell = std::chrono::milliseconds(500);

} // namespace

Result<Identity> load_profile_identity(const std::string& profile) {
    return Identity::load_or_create(profile + "/player.key");
}

std::string default_profile() {
    return user_data_folder() / "farvox";
}

Result<std::unique_ptr<Session>> Session::connect(std::shared_ptr<IoThread> io, SessionOptions options) {
    FARVOX_TRY(check_player_name(options.client.name));
    const Result<HostPort> server = parse_host_port(options.address);
    FARVOX_TRY(server);
    const Result<Identity> identity = load_profile_identity(options.profile);
    FARVOX_TRY(identity);

    const Result<Address> address = resolve(*server);
    FARVOX_TRY(address);

    // Nobody stands between two programs on one machine, and one port there serves many worlds over time.
    const bool pins_key = address->ip != loopback_ip;
    const std::string pins = options.profile + "/known_servers";
    const auto pinned = pins_key ? find_pinned_key(pins, *server) : std::optional<PublicKey>();
    FARVOX_TRY(pinned);
    std::function<void(const PublicKey&)> pin;
    if (pins_key && !*pinned) {
        pin = [pins, server = *server](const PublicKey& key) {
            if (const Result<> written = pin_key(pins, server, key); !written) {
                log::warn("{}", written.error().message);
            }
        };
    }

    Result<std::unique_ptr<Transport>> transport = connect_enet(*address);
    FARVOX_TRY(transport);

    const std::string cache_folder = options.profile + "/cache";
    PieceCache::give_way(cache_folder); // also for a local world, which uses none and needs the room
    options.client.cache_folder = options.use_cache ? cache_folder : "";
    options.client.installed_catalogue = read_installed_catalogue();
    Client client(std::make_unique<ClientLink>(*std::move(transport), *identity, *pinned), std::move(options.client));
    return std::unique_ptr<Session>(new Session(std::move(io), std::move(client), std::move(pin)));
}

Session::Session(std::shared_ptr<IoThread> io, Client client, std::function<void(const PublicKey&)> pin)
    : io_(std::move(io)), client_(std::move(client)), pin_(std::move(pin)) {
    io_->add(*this, client_.wait_handle());
}

Session::~Session() {
    {
        std::unique_lock lock(mutex_);
        const bool connected = client_.server_key().has_value();
        client_.leave();
        serviced_.wait_for(lock, longest_farewell, [&] { return !connected || client_.idle(); });
    }
    io_->remove(client_.wait_handle());
}

Session::Locked Session::lock() {
    return {mutex_, client_};
}

bool Session::wait(const std::function<bool(Client&)>& done, Duration timeout) {
    std::unique_lock lock(mutex_);
    bool held = false;
    serviced_.wait_for(lock, timeout, [&] {
        held = done(client_);
        return held || client_.phase() == Phase::closed;
    });
    return held;
}

bool Session::service(TimePoint now, bool is_seldom) {
    bool more = false;
    {
        const std::scoped_lock lock(mutex_);
        more = client_.service(now, is_seldom);
        if (pin_ && client_.server_key()) {
            std::exchange(pin_, nullptr)(*client_.server_key());
        }
    }
    serviced_.notify_all();
    return more;
}

} // namespace farvox::client
