// The client's requests, and the answers to them.

#include "client/core/client.hpp"
#include "common/base/text.hpp"
#include "common/sim/edit_rules.hpp"

#include <algorithm>

namespace farvox {

RequestId Client::set_block(BlockPos pos, StateId state) {
    const RequestId id = ++last_request_;
    if (open_request(id, true)) {
        if (check_edit(world(), self().body(), pos, state) == Outcome::accepted) {
            game().world.predict(id, pos, state);
        }
        send_inputs(); // so that the server judges the edit from where the player is now
        send(Channel::world, message::SetBlock{id, pos, state});
        link_->flush();
    }
    return id;
}

RequestId Client::write_sign(BlockPos pos, std::string text) {
    const RequestId id = ++last_request_;
    if (open_request(id, true, check_sign_text(text))) {
        send(Channel::world, message::WriteSign{id, pos, std::move(text)});
        link_->flush();
    }
    return id;
}

RequestId Client::say(std::string text) {
    const RequestId id = ++last_request_;
    if (open_request(id, false, check_chat_text(text))) {
        send(Channel::chat, message::Say{id, std::move(text)});
        link_->flush();
    }
    return id;
}

RequestId Client::command(std::string text) {
    const RequestId id = ++last_request_;
    if (open_request(id, false, check_chat_text(text))) {
        send(Channel::world, message::Command{id, std::move(text)});
        link_->flush();
    }
    return id;
}

// Tells whether to send the request. If not, it has been answered here.
bool Client::open_request(RequestId id, bool is_edit, const Result<>& text_check) {
    if (!text_check) {
        settle({id, Outcome::bad_text, text_check.error().message});
        return false;
    }
    if (open_requests_.size() >= limits::open_requests) {
        settle({id, Outcome::too_fast});
        return false;
    }
    open_requests_.insert(id);
    if (is_edit) {
        open_edits_.insert(id);
    }
    return true;
}

Result<> Client::handle(const message::Answer& answer) {
    if (open_requests_.erase(answer.id) == 0) {
        return fail("it answered request {}, which is not open", answer.id);
    }
    if (open_edits_.erase(answer.id) > 0 && answer.outcome == Outcome::accepted) {
        last_accepted_edit_ = answer.id;
    }
    game().world.settle(answer.id);
    settle(answer);
    return {};
}

Result<> Client::handle(const message::Saved& saved) {
    saved_through_ = saved.through;
    return {};
}

void Client::settle(event::Answer answer) {
    if (answer.outcome != Outcome::accepted && answer.text.empty()) {
        answer.text = describe(answer.outcome);
    }
    if (answers_.size() >= limits::open_requests) {
        answers_.pop_front();
    }
    answers_.push_back(answer);
    push_event(std::move(answer));
}

std::optional<event::Answer> Client::answer(RequestId id) const {
    if (open_requests_.contains(id)) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(answers_.rbegin(), answers_.rend(), id, &event::Answer::id);
    return found == answers_.rend() ? std::nullopt : std::optional(*found);
}

bool Client::all_saved() const {
    return open_edits_.empty() && saved_through_ >= last_accepted_edit_;
}

} // namespace farvox
