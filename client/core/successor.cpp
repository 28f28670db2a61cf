#include "client/core/successor.hpp"

#include "client/core/limits.hpp"

#include <utility>

namespace farvox::client {
namespace {

constexpr Duration wait_for_last_answers = std::chrono::seconds(2);

Duration patience_for(CloseReason reason, Persistence persistence) {
    if (reason == CloseReason::restarting) {
        return limits::wait_for_restart;
    }
    const bool may_come_back = reason == CloseReason::connection_lost || reason == CloseReason::shutting_down;
    return may_come_back && persistence == Persistence::patient ? limits::wait_for_lost_server : Duration::zero();
}

bool may_pass(CloseReason reason) {
    using enum CloseReason;
    return reason == no_answer || reason == connection_lost || reason == shutting_down || reason == restarting ||
           reason == server_full || reason == too_many_requests || reason == too_slow;
}

} // namespace

bool Successor::service(const Dialled& present, TimePoint now) {
    Client& client = present.client();
    if (persistence_ == Persistence::none || !client.joined()) {
        if (client.take_transfer()) {
            client.tell("Gates lead nowhere from here.");
        }
        return false;
    }
    if (const uint64_t bytes = client.link_stats().bytes_received; std::exchange(heard_bytes_, bytes) != bytes) {
        heard_at_ = now;
    }
    consider_gate(present, now);
    notice_the_end(client, now);
    if (client.phase() == Phase::closed) {
        attempt_.reset();
        is_ready_ = false;
        return false;
    }
    consider_returning(present, now);
    return attempt_ && advance(client, now);
}

// A server ends the old connection as the new one joins, and may end it once it has opened a gate.
void Successor::notice_the_end(Client& present, TimePoint now) {
    if (present.phase() == Phase::closed && !gives_up_at_) {
        const CloseReason reason = present.closure().reason;
        gives_up_at_ = now + patience_for(reason, persistence_);
        const bool is_on_its_way = attempt_ && (!attempt_->gate.empty() || attempt_->has_asked_to_join());
        if (reason != CloseReason::left && (*gives_up_at_ > now || is_on_its_way)) {
            present.await_successor();
        }
    } else if (present.phase() == Phase::rejoining && !attempt_ && now >= gives_up_at_) {
        present.give_up(present.closure());
    }
}

void Successor::consider_gate(const Dialled& present, TimePoint now) {
    Client& client = present.client();
    std::optional<message::Transfer> transfer = client.take_transfer();
    if (!transfer) {
        return;
    }
    const Result<Invitation> invitation = parse_invitation(transfer->invitation);
    if (!invitation) {
        client.tell(fmt::format("The gate leads nowhere: {}.", invitation.error().message));
        return;
    }
    if (attempt_ || now < next_gate_) {
        client.tell("You have only just taken a gate. Try again in a moment.");
        return;
    }
    next_gate_ = now + limits::time_between_gates;
    Target target{*invitation, present.target().profile, client.options(), client.server_address().ip};
    target.client.password.clear();
    target.client.start_flying = false;
    target.client.voucher = std::move(transfer->voucher);
    target.client.arrival = message::Join::Arrival::chosen;
    attempt_ = Attempt{now, transfer->label.empty() ? to_string(invitation->server) : transfer->label,
                       dial_in_background(std::move(target))};
}

// A server knows a connection by its address, and so says nothing to a player whose address has changed.
void Successor::consider_returning(const Dialled& present, TimePoint now) {
    Client& client = present.client();
    const auto tell_a_person = [&](const char* text) {
        if (persistence_ == Persistence::patient) {
            client.tell(text);
        }
    };
    const bool has_ended = client.phase() == Phase::rejoining;
    const bool is_needed = has_ended || now - heard_at_ >= limits::silence_before_rejoining;
    if (attempt_ && attempt_->gate.empty() && !is_needed && !attempt_->has_asked_to_join()) {
        attempt_.reset();
        tell_a_person("The server answers again.");
    } else if (!attempt_ && is_needed && now >= next_return_) {
        if (!has_ended && next_return_ <= heard_at_) { // no attempt has failed in this silence
            tell_a_person("The server does not answer. Trying to reconnect…");
        }
        Target target = present.target();
        target.client = client.options();
        target.client.start_flying = client.self().body().flying;
        target.client.arrival = has_ended || persistence_ == Persistence::patient ? message::Join::Arrival::returning
                                                                                  : message::Join::Arrival::resuming;
        attempt_ = Attempt{now, "", dial_in_background(std::move(target))};
    }
}

bool Successor::advance(Client& present, TimePoint now) {
    if (!attempt_->dialled && attempt_->lookup.wait_for(Duration::zero()) == std::future_status::ready) {
        Result<Dialled> dialled = attempt_->lookup.get();
        if (!dialled) {
            fail_with({CloseReason::no_answer, dialled.error().message}, present, now);
            return false;
        }
        attempt_->dialled = *std::move(dialled);
    }
    const bool more = attempt_->dialled && attempt_->dialled->service(now, false);
    if (is_ready_) {
        return more;
    }
    const Client* next = attempt_->dialled ? &attempt_->dialled->client() : nullptr;
    if (next != nullptr && next->phase() == Phase::closed) {
        fail_with(Closure(next->closure()), present, now);
    } else if (next != nullptr && next->joined() && next->progress().ground) {
        // The answer to the very command that opened the gate may still be on its way.
        const bool is_heard = present.phase() == Phase::playing && !attempt_->gate.empty();
        if (is_heard && present.unanswered() > 0 && now - attempt_->began_at < wait_for_last_answers) {
            return more;
        }
        is_ready_ = true;
        gives_up_at_ = now;
        present.leave();
        present.await_successor();
    } else if (now - attempt_->began_at > limits::longest_attempt_to_join) {
        fail_with({CloseReason::too_slow, std::string(describe(CloseReason::too_slow))}, present, now);
    }
    return more;
}

void Successor::fail_with(const Closure& failure, Client& present, TimePoint now) {
    const std::string gate = attempt_->gate;
    attempt_.reset();
    next_return_ = now + limits::time_between_rejoins;
    if (!gate.empty()) {
        present.tell(fmt::format("Could not go to {}: {}", gate, failure.text));
    } else if (present.phase() == Phase::rejoining && !may_pass(failure.reason)) {
        present.give_up(failure);
    }
}

Dialled Successor::take(Client& present) {
    Dialled next = *std::move(attempt_->dialled);
    next.client().succeed(present);
    next.client().tell(attempt_->gate.empty() ? "You are connected again."
                                              : fmt::format("You have arrived at {}.", attempt_->gate));
    attempt_.reset();
    is_ready_ = false;
    heard_bytes_ = 0;
    gives_up_at_.reset();
    return next;
}

} // namespace farvox::client
