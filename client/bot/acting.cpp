// The verbs that change blocks, and those that speak.

#include "client/bot/conversions.hpp"
#include "client/bot/driver.hpp"
#include "client/bot/limits.hpp"
#include "client/bot/pickup.hpp"

namespace farvox::bot {
namespace {

using Pace = Driver::Pace;

struct ToolChoice {
    Slot slot = 0;
    Duration time{};
};

// One that gets the block's drop if there is one, and of those the fastest. What is held wins a tie.
ToolChoice best_tool(const Client& client, Cell cell) {
    ToolChoice best{client.held_slot()};
    const BlockState* block = state_at(client.world(), cell);
    if (block == nullptr || client.welcome().mode != GameMode::survival) {
        return best;
    }
    const auto drawback = [&](Slot slot) {
        const ItemType& tool = client.items()[client.inventory()[slot].item];
        return std::pair(!can_harvest(*block, tool), dig_time(*block, tool));
    };
    for (Slot slot = 0; slot < inventory_slots; ++slot) {
        best.slot = drawback(slot) < drawback(best.slot) ? slot : best.slot;
    }
    best.time = drawback(best.slot).second;
    return best;
}

RequestId send_edit(Client& client, Cell cell, StateId state) {
    if (const Slot tool = state == air ? best_tool(client, cell).slot : client.held_slot();
        tool != client.held_slot()) {
        client.hold(tool);
    }
    return client.set_block(to_block(cell), state);
}

std::string describe_edit(const Edit& edit) {
    return fmt::format("{} at {}", edit.block == "air" ? "dig" : "place " + edit.block, text_of(edit.cell));
}

StateId parse_block(const BlockRegistry& blocks, const Edit& edit) {
    const Result<StateId> id = blocks.parse(edit.block);
    if (!id) {
        throw refusal(Outcome::bad_block, describe_edit(edit), id.error().message);
    }
    return *id;
}

// So that a dig does not go on after a time-out or Ctrl-C has ended the wait for it.
template <typename Work>
void dig_or_stop(Driver& driver, const Work& work) {
    try {
        work();
    } catch (const Refused&) {
        throw;
    } catch (...) {
        driver.with_any_client([](Client& client) { client.stop_digging(); });
        throw;
    }
}

// Edits on their way, of which the oldest is awaited while the newest are sent.
class Batch {
public:
    Batch(Driver& driver, const std::vector<Edit>& edits) : driver_(driver), edits_(edits) {
        const RegistryPtr blocks = driver.with_client([](Client& client) { return client.world().catalogue().blocks; });
        for (const Edit& edit : edits) {
            states_.push_back(parse_block(*blocks, edit));
        }
    }

    void run() {
        while (answered_ < edits_.size()) {
            const Deadline deadline = driver_.deadline(driver_.options().timeout + longest_dig_, "the server's answer");
            driver_.pause(deadline);
            driver_.require([this](Client& client) { return advance(client); }, deadline);
        }
        if (!refused_.empty()) {
            const std::string text =
                fmt::format("{} of {} edits were refused; {}", refused_.size(), edits_.size(), first_);
            throw EditsRefused(std::move(refused_), text);
        }
    }

private:
    // True if anything was sent or answered.
    bool advance(Client& client) {
        const size_t before = 2 * answered_ + in_flight_.size();
        while (!in_flight_.empty() && take_answer(client)) {
            in_flight_.pop_front();
            ++answered_;
        }
        for (size_t next = answered_ + in_flight_.size(); next < edits_.size() && has_room(client); ++next) {
            if (states_[next] == air) {
                longest_dig_ = std::max<Seconds>(longest_dig_, best_tool(client, edits_[next].cell).time);
            }
            in_flight_.push_back(send_edit(client, edits_[next].cell, states_[next]));
        }
        return 2 * answered_ + in_flight_.size() != before;
    }

    // In survival the next edit may need what a dig is about to drop, or another tool.
    bool has_room(const Client& client) {
        return client.phase() == Phase::playing && in_flight_.size() < limits::edits_in_flight &&
               !client.digging(clock_now()) && driver_.may_send(Pace::edit);
    }

    bool take_answer(const Client& client) {
        const std::optional<event::Answer> answer = client.answer(in_flight_.front());
        if (answer && answer->outcome != Outcome::accepted) {
            if (refused_.empty()) {
                first_ = refusal(answer->outcome, describe_edit(edits_[answered_]), answer->text).what();
            }
            refused_.emplace_back(edits_[answered_].cell, name_of(answer->outcome));
        }
        return answer.has_value();
    }

    Driver& driver_;
    const std::vector<Edit>& edits_;
    std::vector<StateId> states_;
    std::deque<RequestId> in_flight_;
    size_t answered_ = 0;
    Seconds longest_dig_{};
    EditsRefused::Reasons refused_;
    std::string first_;
};

} // namespace

void Bot::place(Cell cell, const std::string& block) {
    const Edit edit{cell, block};
    const StateId state =
        driver_->with_client([&](Client& client) { return parse_block(client.world().registry(), edit); });
    if (state == air) {
        dig(cell);
        return;
    }
    driver_->request(Pace::edit, describe_edit(edit), [&](Client& client) { return send_edit(client, cell, state); });
}

void Bot::place_all(const std::vector<Edit>& edits) {
    dig_or_stop(*driver_, [&] { Batch(*driver_, edits).run(); });
}

void Bot::dig(Cell cell, bool collect) {
    const Duration time = driver_->with_client([&](Client& client) { return best_tool(client, cell).time; });
    const auto send = [&](Client& client) { return send_edit(client, cell, air); };
    dig_or_stop(*driver_, [&] { driver_->request(Pace::edit, describe_edit({cell, "air"}), send, time); });
    if (collect) {
        pick_up_below(*driver_, to_block(cell));
    }
}

void Bot::use(Cell cell) {
    driver_->request(Pace::edit, "use the block at " + text_of(cell),
                     [&](Client& client) { return client.use_block(to_block(cell)); });
}

void Bot::write_sign(Cell cell, const std::string& text) {
    driver_->request(Pace::edit, "write on a sign at " + text_of(cell),
                     [&](Client& client) { return client.write_sign(to_block(cell), text); });
}

void Bot::say(const std::string& text) {
    driver_->request(Pace::chat, "say that", [&](Client& client) { return client.say(text); });
}

std::string Bot::command(const std::string& text) {
    const std::string line = text.substr(text.starts_with('/') ? 1 : 0);
    return driver_->request(Pace::chat, "run the command", [&](Client& client) { return client.command(line); });
}

void Bot::dress(Colour skin, Colour hair, Colour shirt, Colour trousers) {
    const auto rgb = [](Colour colour) { return Rgb{colour[0], colour[1], colour[2]}; };
    driver_->with_client([&](Client& client) { client.set_outfit({rgb(skin), rgb(hair), rgb(shirt), rgb(trousers)}); });
}

} // namespace farvox::bot
