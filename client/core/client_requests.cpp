// The client's requests, and the answers to them.

#include "client/core/client.hpp"
#include "common/base/normal_form.hpp"
#include "common/base/text.hpp"
#include "common/sim/blocks/joins.hpp"

#include <algorithm>
#include <utility>

namespace farvox::client {

RequestId Client::set_block(BlockPos pos, StateId state) {
    const RequestId id = act(message::SetBlock{.pos = pos, .state = state});
    if (!open_requests_.contains(id) || check_edit(world(), self().body(), pos, state) != Outcome::accepted) {
        return id;
    }

    const bool is_survival = welcome().mode == GameMode::survival;
    if (is_survival && state == air) {
        std::deque<Dig>& digs = game().digs;
        const TimePoint starts_at = digs.empty() ? self().stepped_at() : digs.back().ends_at;
        const BlockState& block = world().state_at(pos);
        digs.push_back({id, pos, starts_at, starts_at + dig_time(block, inventory()[held_slot()], items())});
    } else if (!is_survival || count_of(inventory(), items().find(world().registry()[state].name)) > 0) {
        game().world.predict(id, with_mends(world(), edits_for(world(), pos, state)));
    }
    return id;
}

std::optional<Digging> Client::digging(TimePoint now) const {
    if (game().digs.empty()) {
        return std::nullopt;
    }
    const Dig& dig = game().digs.front();
    const double total = to_seconds(std::max(dig.ends_at - dig.starts_at, step_duration));
    return Digging{dig.pos, std::clamp(to_seconds(now - dig.starts_at) / total, 0.0, 1.0)};
}

void Client::stop_digging() {
    for (const Dig& dig : std::exchange(game().digs, {})) {
        send(Channel::world, message::StopDigging{dig.id});
    }
    link_->flush();
}

// The server counts a dig in the body's steps too, and waits for the inputs of those that it takes.
void Client::finish_digs() {
    for (std::deque<Dig>& digs = game().digs; !digs.empty() && digs.front().ends_at <= now_; digs.pop_front()) {
        game().self.advance(digs.front().ends_at, world());
        send_inputs();
        game().world.predict(digs.front().id, with_mends(world(), edits_for(world(), digs.front().pos, air)));
    }
}

RequestId Client::use_block(BlockPos pos) {
    const RequestId id = act(message::UseBlock{.pos = pos});
    if (open_requests_.contains(id) && check_reach(self().body(), pos) == Outcome::accepted) {
        game().world.predict(id, toggle_edits(world(), pos));
    }
    return id;
}

RequestId Client::move_items(Slot from, Slot to, uint16_t count) {
    ItemId item = no_item;
    if (from < inventory_slots) {
        item = inventory()[from].item;
    } else if (is_armour_slot(from)) {
        item = armour()[from - first_armour_slot].item;
    } else if (container() && from >= first_container_slot &&
               size_t{from} - first_container_slot < container()->stacks.size()) {
        item = container()->stacks[from - first_container_slot].item;
    }
    return act(message::MoveItems{.from = from, .to = to, .items = {item, count}});
}

RequestId Client::craft(uint16_t recipe, uint16_t times) {
    const ItemId makes =
        joined() && recipe < items().recipes().size() ? items().recipes()[recipe].output.item : no_item;
    return act(message::Craft{.recipe = recipe, .times = times, .makes = makes});
}

RequestId Client::craft(std::span<const CraftStep> steps) {
    FARVOX_ASSERT(!steps.empty());
    const CraftStep& last = steps.back();
    return act(message::Craft{
        .recipe = last.recipe, .times = last.times, .makes = last.makes, .parts = {steps.begin(), steps.end() - 1}});
}

RequestId Client::use_entity(EntityId entity) {
    return act(message::TouchEntity{.entity = entity, .seen_at = others().shown_time(now_)});
}

RequestId Client::eat(Slot slot) {
    return act(message::Eat{.slot = slot});
}

void Client::hold(Slot slot, ItemId in_creative) {
    FARVOX_ASSERT(slot < inventory_slots);
    if (message::Hold& held = game().held; held.slot != slot || held.item != in_creative) {
        if (item_in_use()) {
            end_item_use(message::UseItem::Phase::cancel, self().input().gaze);
        }
        held = {slot, in_creative};
        send(Channel::world, held);
    }
}

void Client::close_container() {
    game().container.reset();
    send(Channel::world, message::CloseContainer());
}

RequestId Client::answer_form(const Form& seen, std::string widget, WidgetValues values) {
    return act(message::AnswerForm{
        .form = seen.id, .revision = seen.revision, .widget = std::move(widget), .values = std::move(values)});
}

void Client::close_form(uint32_t id) {
    if (screens().form() && screens().form()->id == id) {
        game().screens.close_form(id);
        send(Channel::world, message::CloseForm{id});
        link_->flush();
    }
}

RequestId Client::write_sign(BlockPos pos, std::string text) {
    text = composed(text);
    const RequestId id = ++last_request_;
    if (open_request(id, true, check_sign_text(text))) {
        send(Channel::world, message::WriteSign{id, pos, std::move(text)});
        link_->flush();
    }
    return id;
}

RequestId Client::say(std::string text) {
    text = composed(text);
    const RequestId id = ++last_request_;
    if (open_request(id, false, check_chat_text(text))) {
        send(Channel::chat, message::Say{id, std::move(text)});
        link_->flush();
    }
    return id;
}

RequestId Client::command(std::string text) {
    text = composed(text);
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
        deliver_answer({id, Outcome::bad_text, text_check.error().message});
        return false;
    }
    if (open_requests_.size() >= limits::open_requests) {
        deliver_answer({id, Outcome::too_fast});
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
    std::erase_if(game().digs, [&](const Dig& dig) { return dig.id == answer.id; });
    game().world.end_prediction(answer.id);
    if (answer.outcome != Outcome::accepted) {
        take_back_refused(answer.id);
    }
    tools_.close(answer.id, answer.outcome == Outcome::accepted);
    deliver_answer(answer);
    return {};
}

Result<> Client::handle(const message::Saved& saved) {
    saved_through_ = saved.through;
    return {};
}

void Client::deliver_answer(event::Answer answer) {
    if (answer.outcome != Outcome::accepted && answer.text.empty()) {
        answer.text = describe(answer.outcome);
    }
    if (answers_.size() >= limits::open_requests) {
        answers_.pop_front();
    }
    answers_.push_back(answer);
    if (options_.answer_events) {
        push_event(std::move(answer));
    }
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

} // namespace farvox::client
