#include "client/bot/connection.hpp"

#include "client/bot/conversions.hpp"
#include "client/core/io_thread.hpp"
#include "client/core/session.hpp"
#include "common/base/normal_form.hpp"
#include "common/base/text.hpp"
#include "common/platform/process.hpp"

namespace farvox::bot {

using namespace client;

namespace {

constexpr int32_t bot_depth_blocks = 64;

template <typename T>
T value_or_throw(Result<T> result, std::string_view reason) {
    if (!result) {
        throw Disconnected(reason, result.error().message);
    }
    return *std::move(result);
}

template <typename T>
void check_argument(const Result<T>& result) {
    if (!result) {
        throw std::invalid_argument(result.error().message);
    }
}

// The thread lives as long as some bot does. The child of a fork inherits the pointer, but not the thread.
std::shared_ptr<IoThread> shared_io_thread() {
    static std::mutex mutex;
    static std::weak_ptr<IoThread> running;
    static int its_process = 0;

    const std::scoped_lock lock(mutex);
    std::shared_ptr<IoThread> io = running.lock();
    if (!io || its_process != process_number()) {
        running = io = value_or_throw(IoThread::start(), "cannot_connect");
        its_process = process_number();
    }
    return io;
}

std::string folder_of(const std::string& profile) {
    return profile.empty() ? default_profile() : profile;
}

class NetworkConnection final : public Connection {
public:
    NetworkConnection(const SessionOptions& options, std::string public_key)
        : public_key_(std::move(public_key)),
          session_(value_or_throw(Session::connect(shared_io_thread(), options), "cannot_connect")) {}

    void with_client(const std::function<void(Client&)>& use) override {
        session_->take_successor();
        use(*session_->lock());
    }

    bool wait(const std::function<bool(Client&)>& done, Duration timeout) override {
        session_->take_successor();
        return session_->wait(done, timeout) || (session_->take_successor() && done(*session_->lock()));
    }

    std::string public_key() const override { return public_key_; }

private:
    std::string public_key_;
    std::unique_ptr<Session> session_;
};

} // namespace

std::string public_key_of(const std::string& profile) {
    return format_key(value_or_throw(load_profile_identity(folder_of(profile)), "bad_profile").public_key());
}

ClientOptions client_options(const Options& options) {
    check_timeout(options.timeout);
    check_argument(check_player_name(options.name));

    const ViewSettings view{options.view, options.view, std::min(options.view, bot_depth_blocks)};
    ClientOptions client{.name = composed(options.name), .view = view.clamped(limits::max_view_blocks), .is_bot = true};
    client.password = options.password;
    client.answer_events = false;
    return client;
}

std::unique_ptr<Connection> connect_over_network(const std::string& address, const Options& options) {
    check_argument(parse_invitation(address));
    const SessionOptions wanted{.address = address,
                                .profile = folder_of(options.profile),
                                .use_cache = false,
                                .client = client_options(options),
                                .persistence = Persistence::careful};
    return std::make_unique<NetworkConnection>(wanted, public_key_of(options.profile));
}

} // namespace farvox::bot
