#include "client/bot/driver.hpp"

#include "client/bot/conversions.hpp"
#include "client/core/io_thread.hpp"
#include "common/base/text.hpp"
#include "common/platform/process.hpp"

namespace farvox::bot {

using namespace client;

namespace {

constexpr Seconds waiting_slice{0.05};
constexpr int32_t bot_depth_blocks = 64;

// The network may bunch up what was sent evenly, so the bot keeps clear of the server's limits.
constexpr double rate_share = 0.95;
constexpr double burst_share = 0.5;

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

bool is_refusal(CloseReason reason) {
    return reason != CloseReason::no_answer && reason != CloseReason::connection_lost &&
           reason != CloseReason::changed_server_key && reason != CloseReason::left;
}

void check_timeout(Seconds timeout) {
    if (!(timeout.count() >= 0)) {
        throw std::invalid_argument(fmt::format("a time-out is 0 seconds or more, not {}", timeout.count()));
    }
}

[[noreturn]] void time_out(const Deadline& deadline) {
    throw TimedOut("timed_out",
                   fmt::format("timed out after {:.4g} s waiting for {}", deadline.allowed.count(), deadline.awaited));
}

} // namespace

std::string public_key_of(const std::string& profile) {
    return format_key(value_or_throw(load_profile_identity(folder_of(profile)), "bad_profile").public_key());
}

Driver::Driver(const std::string& address, Options options)
    : options_(std::move(options)), edit_pace_(limits::edits_per_second * rate_share, limits::edit_burst * burst_share),
      chat_pace_(limits::chat_lines_per_second * rate_share, limits::chat_burst * burst_share) {
    check_timeout(options_.timeout);
    check_argument(parse_host_port(address));
    check_argument(check_player_name(options_.name));

    public_key_ = public_key_of(options_.profile);

    const ViewSettings view{options_.view, options_.view, std::min(options_.view, bot_depth_blocks)};
    ClientOptions client{.name = options_.name, .view = view.clamped(limits::max_view_blocks), .is_bot = true};
    client.password = options_.password;
    client.answer_events = false;
    const SessionOptions wanted{
        .address = address, .profile = folder_of(options_.profile), .use_cache = false, .client = client};
    session_ = value_or_throw(Session::connect(shared_io_thread(), wanted), "cannot_connect");

    if (!wait([](Client& joining) { return joining.joined() && joining.progress().ground; }, options_.timeout)) {
        if (!session_->lock()->server_key()) {
            throw Disconnected("no_answer", fmt::format("{}: {}", address, describe(CloseReason::no_answer)));
        }
        throw TimedOut("timed_out", fmt::format("timed out waiting for the ground from {}", address));
    }
}

void Driver::with_any_client(const std::function<void(Client&)>& use) {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<Session> held = session_;
    lock.unlock();
    if (held) {
        use(*held->lock());
    }
}

Deadline Driver::deadline(Timeout timeout, std::string awaited) const {
    check_timeout(timeout.value_or(options_.timeout));
    return {timeout.value_or(options_.timeout), std::move(awaited)};
}

bool Driver::wait(const Condition& done, Seconds timeout) {
    check_timeout(timeout);
    const std::shared_ptr<Session> held = session();
    for (const TimePoint start = clock_now();;) {
        const Seconds left = timeout - (clock_now() - start);
        if (held->wait(done, from_seconds(std::clamp(left, Seconds::zero(), waiting_slice).count()))) {
            return true;
        }
        throw_if_closed(*held->lock());
        if (left <= waiting_slice) {
            return false;
        }
        if (options_.while_waiting) {
            options_.while_waiting();
        }
    }
}

void Driver::require(const Condition& done, const Deadline& deadline) {
    if (!wait(done, std::max(deadline.left(), Seconds::zero()))) {
        time_out(deadline);
    }
}

void Driver::pause(const Deadline& deadline) {
    throw_if_closed(*session()->lock());
    if (deadline.left() < Seconds::zero()) {
        time_out(deadline);
    }
    if (options_.while_waiting) {
        options_.while_waiting();
    }
}

bool Driver::may_send(Pace pace) {
    return !options_.paced || (pace == Pace::edit ? edit_pace_ : chat_pace_).take(clock_now());
}

std::string Driver::request(Pace pace, std::string_view what, const Sender& send, Seconds work) {
    require([&](Client&) { return may_send(pace); }, deadline({}, "its turn within the server's rate"));

    const RequestId id = with_client(send);
    std::optional<event::Answer> answer;
    require([&](Client& client) { return (answer = client.answer(id)).has_value(); },
            deadline(options_.timeout + work, "the server's answer"));
    if (answer->outcome != Outcome::accepted) {
        throw refusal(answer->outcome, what, answer->text);
    }
    return std::move(answer->text);
}

// Leaving also ends the waits of other threads. The last of them to let go of the session closes the socket.
void Driver::close() {
    std::unique_lock lock(mutex_);
    const std::shared_ptr<Session> held = std::move(session_);
    lock.unlock();
    if (held) {
        held->lock()->leave();
    }
}

void Driver::throw_if_closed(const Client& client) {
    if (client.phase() != Phase::closed) {
        return;
    }
    const Closure& closure = client.closure();
    if (!client.joined() && is_refusal(closure.reason)) {
        throw JoinRefused(name_of(closure.reason), closure.text);
    }
    throw Disconnected(name_of(closure.reason), closure.text);
}

std::shared_ptr<Session> Driver::session() {
    const std::scoped_lock lock(mutex_);
    if (!session_) {
        throw Disconnected(name_of(CloseReason::left), "This bot has been closed.");
    }
    return session_;
}

} // namespace farvox::bot
