// place_all: many edits in flight at once.

#include "client/bot/actions/editing.hpp"
#include "client/bot/conversions.hpp"
#include "client/bot/limits.hpp"
#include "common/base/text.hpp"

#include <algorithm>

namespace farvox::bot {
namespace {

// Whether `present` is the block that `text` asks for, in each property that it names.
bool fulfils(const BlockState& present, const BlockState& wanted, const std::string& text) {
    const size_t bracket = text.find('[');
    const std::string list = bracket == std::string::npos ? "" : fold_case(text.substr(bracket + 1));
    return present.name == wanted.name && std::ranges::all_of(split(list, ','), [&](std::string_view property) {
               const std::string_view key = trim(property.substr(0, property.find('=')));
               return key.empty() || present.property(key) == wanted.property(key);
           });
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
            bool is_held_up = false;
            driver_.require(
                [&](Client& client) {
                    is_held_up = in_flight_.empty() && is_hidden_dig(client, answered_);
                    return is_held_up || advance(client);
                },
                deadline);
            if (is_held_up) {
                dig_hidden_block();
            }
        }
        if (!refused_.empty()) {
            const std::string text =
                fmt::format("{} of {} edits were refused; {}", refused_.size(), edits_.size(), first_);
            throw EditsRefused(std::move(refused_), text);
        }
    }

private:
    struct Sent {
        RequestId id = 0;
        Outcome already_so = Outcome::accepted; // the refusal that would only mean that the cell is as asked
    };

    // True if anything was sent or answered.
    bool advance(Client& client) {
        const size_t before = 2 * answered_ + in_flight_.size();
        while (!in_flight_.empty() && take_answer(client)) {
            in_flight_.pop_front();
            ++answered_;
        }
        for (size_t next = answered_ + in_flight_.size(); next < edits_.size() && may_send(client, next); ++next) {
            if (states_[next] == air) {
                longest_dig_ = std::max<Seconds>(longest_dig_, time_to_dig(client, edits_[next].cell));
            }
            const Outcome excuse = already_so(client.world(), next);
            in_flight_.push_back({send_edit(client, edits_[next].cell, states_[next]), excuse});
        }
        return 2 * answered_ + in_flight_.size() != before;
    }

    // In survival the next edit may need what a dig is about to drop, or another tool.
    bool may_send(const Client& client, size_t index) {
        return client.phase() == Phase::playing && in_flight_.size() < limits::edits_in_flight &&
               !client.digging(driver_.now()) && !is_hidden_dig(client, index) && driver_.may_send(Driver::Pace::edit);
    }

    bool is_hidden_dig(const Client& client, size_t index) const {
        return states_[index] == air && is_hidden(client, to_block(edits_[index].cell));
    }

    // A dig may take another block with it, such as the other half of a door. Only a liquid is there and cannot be dug.
    Outcome already_so(const BlockSource& world, size_t index) const {
        const BlockState* present = state_at(world, edits_[index].cell);
        if (states_[index] == air) {
            return present != nullptr && present->shape == Shape::liquid ? Outcome::accepted : Outcome::nothing_there;
        }
        const bool is_there =
            present != nullptr && fulfils(*present, world.registry()[states_[index]], edits_[index].block);
        return is_there ? Outcome::occupied : Outcome::accepted;
    }

    bool take_answer(const Client& client) {
        const std::optional<event::Answer> answer = client.answer(in_flight_.front().id);
        if (answer && answer->outcome != Outcome::accepted && answer->outcome != in_flight_.front().already_so) {
            note(refusal(answer->outcome, describe_edit(edits_[answered_]), answer->text));
        }
        return answer.has_value();
    }

    void dig_hidden_block() {
        try {
            dig_in_sight(driver_, edits_[answered_].cell, Afterwards::go_back);
        } catch (const Refused& refused) {
            note(refused);
        }
        ++answered_;
    }

    void note(const Refused& refused) {
        if (refused_.empty()) {
            first_ = refused.what();
        }
        refused_.emplace_back(edits_[answered_].cell, refused.reason());
    }

    Driver& driver_;
    const std::vector<Edit>& edits_;
    std::vector<StateId> states_;
    std::deque<Sent> in_flight_;
    size_t answered_ = 0;
    Seconds longest_dig_{};
    EditsRefused::Reasons refused_;
    std::string first_;
};

} // namespace

void Bot::place_all(const std::vector<Edit>& edits) {
    dig_or_stop(*driver_, [&] { Batch(*driver_, edits).run(); });
}

} // namespace farvox::bot
