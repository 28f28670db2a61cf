// Opens, updates and closes each player's form, and passes their checked answers to whoever showed it.
//
// A form holds no items. Its slots are a view of the player's inventory and of one block's container, in which items
// move by the same request and the same rules as in a chest. So nothing is in transit when a form closes, for any
// cause.
#pragma once

#include "protocol/wire/form_limits.hpp"
#include "server/forms/byte_pacer.hpp"
#include "server/forms/limits.hpp"
#include "server/forms/open_form.hpp"
#include "server/rules/play_parts.hpp"

namespace farvox::server {

enum class FormEnd : uint8_t { dismissed, answered, closed, replaced, out_of_reach, left };

// Either may be empty, and may show and close forms itself.
struct FormHandlers {
    std::function<Verdict(Player& player, const std::string& widget, const WidgetValues& values)> on_answer;
    std::function<void(Player& player, FormEnd cause)> on_close;
};

struct FormOffer {
    std::string owner; // a mod
    Form form;
    std::optional<BlockPos> container; // that its slots show
    FormHandlers handlers;
};

class Forms {
public:
    explicit Forms(const PlayParts& play) : play_(play) {}

    // Updates the open form if it has the same name and container, and otherwise opens this one in its place. An error
    // is a mistake in the offer. A refusal says that the client shows no forms, or may not open the container. Either
    // way, a chest that is open without a form closes, so that no client gets around a form's rules for its slots.
    Result<Verdict> show(Player& player, FormOffer offer, TimePoint now);

    // Null for none.
    const Form* open_form(const Player& player) const;
    std::optional<BlockPos> container_of(const Player& player) const;

    // Its on_close is called with the next tick.
    void close(Player& player, FormEnd cause);

    // No handler of that owner is called afterwards.
    void close_all_of(std::string_view owner);

    // A handler may have had the player removed by the time that it returns.
    Verdict take_answer(Player& player, const message::AnswerForm& answer, TimePoint now);
    void dismiss(Player& player, uint32_t form);

    // Just before the player is removed.
    void leave(Player& player);

    void tick(TimePoint now);

    // Sends what has changed for that player, as far as their rate allows.
    void tell(const Player& player, TimePoint now);

private:
    struct Shown {
        std::string owner;
        OpenForm form;
        std::optional<BlockPos> container;
        std::shared_ptr<const FormHandlers> handlers; // a call keeps them alive while it replaces the form
        bool is_sent = false;                         // in its newest revision
    };

    struct Ended {
        std::string owner;
        std::shared_ptr<const FormHandlers> handlers;
        FormEnd cause = FormEnd::closed;
    };

    // Of a player who has been shown a form, or has answered one.
    struct Screen {
        std::optional<Shown> shown;
        std::vector<Ended> ended; // whose on_close is yet to be called
        uint32_t last_id = 0;
        uint32_t id_on_client = 0; // 0 for none
        RateLimit answer_rate{limits::form_answers_per_second, limits::form_answer_burst};
        BytePacer pacer{limits::form_bytes_per_second};
    };

    Verdict check_container(const Player& player, BlockPos pos, TimePoint now) const;
    Verdict judge(Player& player, const message::AnswerForm& answer, TimePoint now);
    void close_if_out_of_reach(Player& player);
    void report_ends(PeerId peer);

    const PlayParts& play_;
    std::map<PeerId, Screen> screens_;
};

} // namespace farvox::server
