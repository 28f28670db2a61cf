#include "client/app/connection.hpp"

namespace farvox {

ViewSettings view_of(const Settings& settings) {
    const ViewSettings view{.distance = settings.view_blocks, .detail = detail_blocks_of(settings.preset)};
    return view.clamped(limits::max_view_blocks);
}

Result<std::unique_ptr<Connection>> Connection::open(const Destination& destination, Profile& profile,
                                                     std::shared_ptr<IoThread> io) {
    SessionOptions options{
        .address = destination.is_local ? "" : destination.name,
        .profile = profile.folder().string(),
        .use_cache = !destination.is_local, // the world is on this disk already
        .pin_server_key = !destination.is_local,
        .client = {.name = profile.settings().name, .view = view_of(profile.settings()), .record_changes = true},
    };
    std::unique_ptr<Connection> connection(new Connection(std::move(options), std::move(io)));

    if (destination.is_local) {
        const Result<Identity> owner = load_profile_identity(profile.folder().string());
        FARVOX_TRY(owner);
        auto server = LocalServer::start({.world_folder = profile.world_folder(destination.name),
                                          .log_file = profile.server_log(destination.name),
                                          .owner_key = format_key(owner->public_key()),
                                          .seed = destination.seed});
        FARVOX_TRY(server);
        connection->server_ = std::move(*server);
    }
    return connection;
}

Connection::Connection(SessionOptions options, std::shared_ptr<IoThread> io)
    : options_(std::move(options)), io_(std::move(io)) {}

Result<> Connection::update() {
    if (server_) {
        FARVOX_TRY(server_->check_running());
    }
    if (options_.address.empty()) {
        options_.address = server_->address().value_or("");
    }
    if (!options_.address.empty() && !session_ && !lookup_.valid()) {
        lookup_ = std::async(std::launch::async, Session::connect, io_, options_);
    }
    if (lookup_.valid() && lookup_.wait_for(Duration::zero()) == std::future_status::ready) {
        Result<std::unique_ptr<Session>> session = lookup_.get();
        FARVOX_TRY(session);
        session_ = std::move(*session);
    }
    if (session_) {
        const Session::Locked client = session_->lock();
        if (client->phase() == Phase::closed) {
            return Error{client->closure().text};
        }
        joined_ = client->joined();
    }
    return {};
}

std::string Connection::stage() const {
    if (server_) {
        return "Opening your world…";
    }
    return fmt::format("{} {}…", session_ ? "Connecting to" : "Looking up", options_.address);
}

} // namespace farvox
