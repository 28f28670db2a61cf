#include "client/bot/swarm.hpp"

#include "client/core/io_thread.hpp"
#include "client/core/session.hpp"
#include "common/base/log.hpp"
#include "common/sim/blocks/edit_rules.hpp"

#include <algorithm>
#include <random>

namespace farvox::bot {

using namespace client;

namespace {

using namespace std::chrono_literals;

constexpr Duration round_interval = 2ms; // Also how finely answers are timed.
constexpr Duration joining_poll_interval = 50ms;
constexpr Duration action_interval = 1s;
constexpr Duration join_timeout = 60s;
constexpr int height_of_edits = 3; // Above the feet, where no body is.
constexpr int32_t depth_blocks = 32;

struct Tally {
    SwarmReport report;
    std::vector<float> edit_ms;

    void note_failure(const std::string& text) {
        if (report.first_failure.empty()) {
            report.first_failure = text;
        }
    }
};

// Once a second it turns, and places a block overhead or takes its last one away.
class Wanderer {
public:
    Wanderer(std::unique_ptr<Session> session, std::string name, int32_t spread, uint32_t seed, TimePoint now)
        : session_(std::move(session)), name_(std::move(name)), spread_(spread), random_(seed), started_(now) {}

    bool is_joining() const { return !joined_ && !ended_; }

    void update(TimePoint now, Tally& tally) {
        if (ended_ || (now < next_action_ && !edit_)) {
            return;
        }
        const Session::Locked client = session_->lock();
        if (client->phase() == Phase::closed) {
            end(client->closure().text, tally);
        } else if (!joined_) {
            await_ground(*client, now, tally);
        } else if (edit_) {
            await_answer(*client, tally);
        } else {
            act(*client, now);
        }
    }

    void leave(Tally& tally) {
        const Session::Locked client = session_->lock();
        if (!ended_ && client->phase() == Phase::closed) {
            end(client->closure().text, tally);
        }
        client->leave();
    }

private:
    void end(const std::string& cause, Tally& tally) {
        ended_ = true;
        tally.report.dropped += joined_ ? 1 : 0;
        tally.note_failure(cause);
    }

    void await_ground(Client& client, TimePoint now, Tally& tally) {
        next_action_ = now + joining_poll_interval;
        if (client.joined() && is_in_place(client, tally)) {
            joined_ = true;
            ++tally.report.joined;
            next_action_ = now + action_interval * static_cast<int>(random_() % 1000) / 1000;
        } else if (now > started_ + join_timeout) {
            end("The ground did not load in time.", tally);
            client.leave();
        }
    }

    // With a spread, it first goes high above a place of its own, and then down to the ground that it sees there.
    bool is_in_place(Client& client, Tally& tally) {
        const BlockPos feet = block_at(client.self().body().position);
        const auto go_to = [&](BlockPos place) {
            destination_ = place;
            client.command(fmt::format("tp {} {} {} {}", name_, place.x, place.y, place.z));
        };
        if (spread_ == 0) {
            return client.progress().ground;
        }
        if (!client.welcome().is_admin) {
            end("--spread teleports, so the server must have the bots' key among its admins.", tally);
        } else if (!destination_) {
            const auto offset = [&] { return static_cast<int32_t>(random_() % spread_) - spread_ / 2; };
            go_to({feet.x + offset(), limits::world_top - 2, feet.z + offset()});
        } else if (const ColumnPtr column = client.world().column(column_of(*destination_)); column && !landing_) {
            landing_ = true;
            go_to({destination_->x, column->record->sky_height[local_of(*destination_).column_index()] + 1,
                   destination_->z});
        } else {
            return landing_ && client.view().distance_to(chunk_of(*destination_)) < View::step_blocks &&
                   client.progress().ground;
        }
        return false;
    }

    void await_answer(const Client& client, Tally& tally) {
        if (const std::optional<event::Answer> answer = client.answer(*edit_)) {
            ++(answer->outcome == Outcome::accepted ? tally.report.edits : tally.report.refused_edits);
            tally.edit_ms.push_back(static_cast<float>(to_milliseconds(clock_now() - edit_sent_)));
            edit_.reset();
        }
    }

    void act(Client& client, TimePoint now) {
        next_action_ = std::max(next_action_ + action_interval, now);
        client.take_events();
        client.set_input({.forward = Input::full, .gaze = {.yaw = static_cast<uint16_t>(random_())}, .jump = true});

        const Body& body = client.self().body();
        edit_sent_ = clock_now();
        if (const std::optional<BlockPos> last = std::exchange(placed_, std::nullopt);
            last && check_edit(client.world(), body, *last, air) == Outcome::accepted) {
            edit_ = client.set_block(*last, air);
        } else if (const Result<StateId> brick = client.world().registry().parse("brick")) {
            placed_ = block_at(body.position + glm::dvec3(0, height_of_edits, 0));
            edit_ = client.set_block(*placed_, *brick);
        }
    }

    std::unique_ptr<Session> session_;
    std::string name_;
    int32_t spread_;
    std::optional<BlockPos> destination_;
    bool landing_ = false;
    std::minstd_rand random_;
    TimePoint started_;
    TimePoint next_action_{};
    bool joined_ = false;
    bool ended_ = false;
    std::optional<BlockPos> placed_;
    std::optional<RequestId> edit_;
    TimePoint edit_sent_{};
};

SessionOptions session_options(const SwarmOptions& options, size_t number) {
    const ViewSettings view{options.view, options.view, depth_blocks};
    return {.address = options.address,
            .profile = options.profile.empty() ? default_profile() : options.profile,
            .use_cache = false,
            .client = {.name = fmt::format("{}-{}", options.name, number),
                       .view = view.clamped(limits::max_view_blocks),
                       .is_bot = true,
                       .password = options.password,
                       .block_events = false}};
}

double percentile(const std::vector<float>& sorted, size_t percent) {
    return sorted.empty() ? 0 : sorted[(sorted.size() - 1) * percent / 100];
}

} // namespace

Result<SwarmReport> run_swarm(const SwarmOptions& options) {
    const Result<std::shared_ptr<IoThread>> io = IoThread::start();
    FARVOX_TRY(io);

    Tally tally;
    std::vector<Wanderer> bots;
    for (TimePoint end = TimePoint::max(); clock_now() < end; std::this_thread::sleep_for(round_interval)) {
        const auto joining = static_cast<size_t>(std::ranges::count_if(bots, &Wanderer::is_joining));
        const bool is_hopeless = tally.report.joined == 0 && !tally.report.first_failure.empty();
        if (bots.size() < options.count && joining < options.at_once && !is_hopeless) {
            const SessionOptions wanted = session_options(options, bots.size() + 1);
            Result<std::unique_ptr<Session>> session = Session::connect(*io, wanted);
            FARVOX_TRY(session);
            bots.emplace_back(*std::move(session), wanted.client.name, options.spread,
                              static_cast<uint32_t>(mix_bits(bots.size() + 1)), clock_now());
        } else if (joining == 0 && end == TimePoint::max()) {
            if (!is_hopeless) {
                log::info("{} bots are in place", tally.report.joined);
            }
            tally.edit_ms.clear();
            tally.report.edits = 0;
            tally.report.refused_edits = 0;
            end = clock_now() + from_seconds(is_hopeless ? 0 : options.seconds);
        }
        const TimePoint now = clock_now();
        for (Wanderer& bot : bots) {
            bot.update(now, tally);
        }
    }
    for (Wanderer& bot : bots) {
        bot.leave(tally);
    }

    std::ranges::sort(tally.edit_ms);
    tally.report.edit_ms_p50 = percentile(tally.edit_ms, 50);
    tally.report.edit_ms_p99 = percentile(tally.edit_ms, 99);
    return tally.report;
}

} // namespace farvox::bot
