#include "protocol/net/link_connection.hpp"

#include "protocol/net/limits.hpp"

#include <utility>

namespace farvox {
namespace {

control::EphemeralKey random_secret() {
    control::EphemeralKey secret{};
    fill_random(secret);
    return secret;
}

} // namespace

LinkConnection::LinkConnection(Transport& transport, const Identity& identity, const HandshakeOptions& options)
    : transport_(transport), role_(options.role), handshake_(std::in_place, identity, options, random_secret()) {}

void LinkConnection::on_connected(PeerId peer, const Address& address) {
    if (phase_ != Phase::connecting || !handshake_) {
        transport_.drop(peer, static_cast<uint32_t>(CloseReason::left));
        return;
    }
    peer_ = peer;
    address_ = address;
    enter(Phase::handshaking);
    if (role_ == LinkRole::client) {
        transmit(control_lane, handshake_->hello());
    }
}

std::optional<LinkEvent> LinkConnection::on_packet(uint8_t lane, ByteView packet) {
    bytes_received_ += packet.size();
    if (phase_ == Phase::handshaking) {
        advance_handshake(lane, packet);
        return std::nullopt;
    }
    return open_packet(lane, packet);
}

void LinkConnection::on_disconnected(uint32_t code) {
    report_closed(control::to_close_reason(code), {});
    enter(Phase::finished);
}

void LinkConnection::check_deadline(TimePoint now) {
    const auto age = now - phase_start_.value_or(now);
    phase_start_ = now - age;

    const bool parting = phase_ == Phase::draining || phase_ == Phase::closing;
    if (phase_ == Phase::connecting && age > std::chrono::milliseconds(limits::connect_timeout_ms)) {
        abort(CloseReason::no_answer);
    } else if (phase_ == Phase::handshaking && age > std::chrono::milliseconds(limits::handshake_timeout_ms)) {
        abort(role_ == LinkRole::client ? CloseReason::no_answer : CloseReason::too_slow);
    } else if (parting && age > std::chrono::milliseconds(limits::goodbye_timeout_ms)) {
        abort(farewell_ ? farewell_->reason : CloseReason::connection_lost);
    }
}

std::optional<LinkEvent> LinkConnection::take_event() {
    if (std::exchange(connected_event_, false)) {
        return LinkEvent{.kind = LinkEvent::Kind::connected, .peer = peer_, .key = peer_key_};
    }
    if (std::optional<LinkEvent> message = next_of_bundle()) {
        return message;
    }
    while (phase_ == Phase::open && !early_.empty()) {
        const EarlyPacket packet = std::move(early_.front());
        early_.pop_front();
        if (std::optional<LinkEvent> message = open_packet(packet.lane, packet.bytes)) {
            return message;
        }
    }
    if (std::optional<control::Close> closed = std::exchange(closed_event_, std::nullopt)) {
        return LinkEvent{.kind = LinkEvent::Kind::closed,
                         .peer = peer_,
                         .key = peer_key_,
                         .reason = closed->reason,
                         .text = std::move(closed->text)};
    }
    return std::nullopt;
}

void LinkConnection::send(Channel channel, ByteView message) {
    const bool joins_held = channel == Channel::world && held_.count() > 0 && message.size() < limits::bundle_bytes;
    if (joins_held) {
        held_.add(message);
    }
    send_held();
    if (!joins_held) {
        send_now(channel, message);
    }
}

void LinkConnection::hold(ByteView message) {
    held_.add(message);
    if (held_.bytes().size() >= limits::bundle_bytes) {
        send_held();
    }
}

void LinkConnection::send_held() {
    if (peer_reads_bundles_ && held_.count() > 1) {
        send_now(Channel::world, held_.bytes());
    } else {
        for (BundleReader each(held_.bytes()); !each.at_end();) {
            send_now(Channel::world, each.next().value_or(ByteView()));
        }
    }
    held_.clear();
}

void LinkConnection::send_now(Channel channel, ByteView message) {
    if (phase_ != Phase::open || !cipher_) {
        return;
    }
    const TransportStats backlog = transport_.stats(peer_);
    if (backlog.unacknowledged_bytes > limits::max_backlog_bytes ||
        backlog.unacknowledged_packets > limits::max_backlog_messages) {
        abort(CloseReason::too_slow);
        return;
    }

    // ENet would send a larger unreliable packet reliably, in fragments.
    const bool fits = channel != Channel::motion || message.size() <= limits::max_motion_message_bytes;
    const auto lane = static_cast<uint8_t>(channel);
    if (!fits || !transmit(lane, cipher_->seal(lane, message))) {
        close(CloseReason::bad_message, "A message of " + std::to_string(message.size()) + " bytes is too large.");
    }
}

SendBudget::Verdict LinkConnection::judge_bulk(TimePoint now) {
    return phase_ == Phase::open ? budget_.judge(transport_.stats(peer_), now)
                                 : SendBudget::Verdict::wait_for_acknowledgement;
}

void LinkConnection::close(CloseReason reason, std::string_view text) {
    if (phase_ == Phase::connecting || phase_ == Phase::draining) {
        abort(reason);
    } else if (phase_ == Phase::handshaking || phase_ == Phase::open) {
        report_closed(reason, text);
        farewell_ = control::Close{reason, std::string(text)};
        if (cipher_) {
            transmit(control_lane, cipher_->seal(control_lane, encode(*farewell_)));
        }
        transport_.disconnect(peer_, static_cast<uint32_t>(reason));
        enter(Phase::closing);
    }
}

void LinkConnection::abort(CloseReason reason) {
    transport_.drop(peer_, static_cast<uint32_t>(reason));
    report_closed(reason, {});
    enter(Phase::finished);
}

LinkStats LinkConnection::stats() const {
    const TransportStats transport = transport_.stats(peer_);
    return {.round_trip_ms = transport.round_trip_ms,
            .bytes_sent = bytes_sent_,
            .bytes_received = bytes_received_,
            .reliable_packets_sent = packets_sent_,
            .unacknowledged_bytes = transport.unacknowledged_bytes,
            .window_bytes = budget_.window_bytes()};
}

void LinkConnection::enter(Phase phase) {
    phase_ = phase;
    phase_start_.reset();
}

void LinkConnection::advance_handshake(uint8_t lane, ByteView packet) {
    if (lane != control_lane || !handshake_) {
        if (early_.size() == limits::max_early_messages) {
            close(CloseReason::bad_message, "Too many messages came before the handshake was done.");
        } else if (delivery_of(lane) == Delivery::reliable) {
            early_.push_back({lane, {packet.begin(), packet.end()}});
        }
        return;
    }

    Handshake::Step step = handshake_->receive(packet);
    peer_key_ = handshake_->peer_key();
    if (!step.reply.empty()) {
        transmit(control_lane, step.reply);
    }
    if (step.refusal) {
        close(step.refusal->reason, step.refusal->text);
    } else if (step.cipher) {
        cipher_ = std::move(step.cipher);
        peer_reads_bundles_ = handshake_->peer_reads_bundles();
        handshake_.reset();
        connected_event_ = true;
        enter(Phase::open);
    }
}

std::optional<LinkEvent> LinkConnection::open_packet(uint8_t lane, ByteView packet) {
    if ((phase_ != Phase::open && phase_ != Phase::draining) || !cipher_) {
        return std::nullopt;
    }
    const Cipher::Opened opened = cipher_->open(lane, packet);
    if (opened.verdict == Cipher::Verdict::forged) {
        close(CloseReason::bad_message, "A packet was damaged or forged.");
    } else if (lane == control_lane) {
        receive_control(opened.bytes);
    } else if (opened.verdict == Cipher::Verdict::genuine) {
        if (role_ == LinkRole::client && lane == static_cast<uint8_t>(Channel::world) && is_bundle(opened.bytes)) {
            unread_ = BundleReader(opened.bytes);
            return next_of_bundle();
        }
        return LinkEvent{.peer = peer_, .channel = static_cast<Channel>(lane), .bytes = opened.bytes};
    }
    return std::nullopt;
}

std::optional<LinkEvent> LinkConnection::next_of_bundle() {
    if (unread_.at_end() || (phase_ != Phase::open && phase_ != Phase::draining)) {
        return std::nullopt;
    }
    if (const std::optional<ByteView> message = unread_.next()) {
        return LinkEvent{.peer = peer_, .channel = Channel::world, .bytes = *message};
    }
    close(CloseReason::bad_message, "A bundle of messages is cut short.");
    return std::nullopt;
}

void LinkConnection::receive_control(ByteView message) {
    const std::optional<control::Control> decoded = control::decode_control(message);
    if (!decoded || std::holds_alternative<control::Proof>(*decoded)) {
        close(CloseReason::bad_message, {});
    } else if (const auto* goodbye = std::get_if<control::Close>(&*decoded); goodbye != nullptr && !farewell_) {
        farewell_ = *goodbye;
        enter(Phase::draining);
    }
}

bool LinkConnection::transmit(uint8_t lane, ByteView packet) {
    bytes_sent_ += packet.size();
    packets_sent_ += delivery_of(lane) == Delivery::reliable ? 1 : 0;
    budget_.spend(delivery_of(lane) == Delivery::reliable ? packet.size() : 0);
    return transport_.send(peer_, lane, delivery_of(lane), packet);
}

// Reports once. The other side's own words go before our guess, and a server's owner never hears of a stranger.
void LinkConnection::report_closed(CloseReason reason, std::string_view text) {
    if (phase_ == Phase::closing || phase_ == Phase::finished || (role_ == LinkRole::server && !was_established())) {
        return;
    }
    control::Close closed = farewell_.value_or(control::Close{reason, std::string(text)});
    if (closed.text.empty()) {
        closed.text = describe(closed.reason);
    }
    closed_event_ = std::move(closed);
}

} // namespace farvox
