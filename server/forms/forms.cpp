#include "server/forms/forms.hpp"

#include "server/rules/blocks/access.hpp"
#include "server/rules/items/belongings.hpp"

#include <utility>

namespace farvox::server {
namespace {

size_t container_size(const PlayParts& play, BlockPos pos) {
    return play.world.state_at(pos).slots;
}

// Slots that give no count show the rest of the container. What no widget shows is closed.
Result<std::vector<SlotRule>> lay_out_slots(Form& form, size_t size) {
    std::vector<SlotRule> rules(size);
    Result<> sound;
    for_each_widget(form.widgets, [&](Widget& slots) {
        if (slots.kind != WidgetKind::slots || !sound) {
            return;
        }
        const size_t end = slots.slot_count > 0 ? size_t{slots.first_slot} + slots.slot_count : size;
        if (size == 0) {
            sound = fail("a form with slots needs a container");
        } else if (slots.first_slot >= size || end > size) {
            sound = fail("the container has {} slots, and the form shows slot {}", size,
                         std::max<size_t>(end, slots.first_slot + 1U));
        }
        for (size_t slot = slots.first_slot; sound && slot < end; ++slot) {
            sound = rules[slot].is_shown ? fail("the form shows slot {} twice", slot + 1) : Result<>();
            rules[slot] = {true, !slots.no_putting && !slots.disabled, !slots.no_taking && !slots.disabled,
                           slots.accepts};
        }
        slots.slot_count = static_cast<uint8_t>(end - slots.first_slot);
    });
    FARVOX_TRY(sound);
    return rules;
}

} // namespace

Verdict Forms::check_container(const Player& player, BlockPos pos, TimePoint now) const {
    if (Verdict access = check_access(play_, player, pos, now); !access) {
        return access;
    }
    if (container_size(play_, pos) == 0) {
        return {Outcome::nothing_there, "there is no container there"};
    }
    return is_in_sight(play_, player, pos) ? Outcome::accepted : Outcome::out_of_sight;
}

Result<Verdict> Forms::show(Player& player, FormOffer offer, TimePoint now) {
    const bool had_view = player.container && player.container == container_of(player);
    if (!had_view) {
        close_container(play_, player);
    }
    FARVOX_TRY(check_form(offer.form));
    if (!player.shows_forms) {
        return Verdict(Outcome::not_allowed, "this player's game is too old to show forms");
    }
    if (offer.container) {
        if (Verdict allowed = check_container(player, *offer.container, now); !allowed) {
            return allowed;
        }
    }
    std::vector<SlotRule> rules =
        FARVOX_TRY(lay_out_slots(offer.form, offer.container ? container_size(play_, *offer.container) : 0));

    Screen& screen = screens_[player.peer];
    auto handlers = std::make_shared<const FormHandlers>(std::move(offer.handlers));
    if (screen.shown && screen.shown->form.form().name == offer.form.name &&
        screen.shown->container == offer.container) {
        screen.shown->handlers = std::move(handlers);
        screen.shown->is_sent = !screen.shown->form.update(std::move(offer.form)) && screen.shown->is_sent;
    } else {
        close(player, FormEnd::replaced);
        screen.shown = {std::move(offer.owner), OpenForm(++screen.last_id, std::move(offer.form)), offer.container,
                        std::move(handlers)};
        tell(player, now); // ahead of its slots, which alone would look like a chest
    }
    if (offer.container) {
        player.container = offer.container;
        if (ContainerView view{*offer.container, std::move(rules)}; !had_view || player.container_view != view) {
            player.container_view = std::move(view);
            player.told_container.reset();
        }
    }
    return Verdict();
}

const Form* Forms::open_form(const Player& player) const {
    const auto screen = screens_.find(player.peer);
    return screen != screens_.end() && screen->second.shown ? &screen->second.shown->form.form() : nullptr;
}

std::optional<BlockPos> Forms::container_of(const Player& player) const {
    const auto screen = screens_.find(player.peer);
    return screen != screens_.end() && screen->second.shown ? screen->second.shown->container : std::nullopt;
}

// The client hears of it with the next tell(), unless another form has taken its place by then.
void Forms::close(Player& player, FormEnd cause) {
    const auto screen = screens_.find(player.peer);
    if (screen == screens_.end() || !screen->second.shown) {
        return;
    }
    Shown shown = *std::exchange(screen->second.shown, std::nullopt);
    if (shown.container && shown.container == player.container) {
        close_container(play_, player);
    }
    player.container_view.reset();
    if (shown.handlers->on_close) {
        screen->second.ended.push_back({std::move(shown.owner), std::move(shown.handlers), cause});
    }
}

void Forms::close_all_of(std::string_view owner) {
    for (auto& [peer, screen] : screens_) {
        if (screen.shown && screen.shown->owner == owner) {
            Player& player = *play_.players.find(peer);
            const std::string why =
                fmt::format("The form has closed, because the mod {} was reloaded or stopped.", owner);
            play_.players.send(player, Channel::world, message::Chat{"", why});
            close(player, FormEnd::closed);
        }
        std::erase_if(screen.ended, [&](const Ended& ended) { return ended.owner == owner; });
    }
}

void Forms::close_if_out_of_reach(Player& player) {
    if (const std::optional<BlockPos> pos = container_of(player)) {
        tell_belongings(play_, player);
        if (player.container != pos) {
            close(player, FormEnd::out_of_reach);
        }
    }
}

Verdict Forms::judge(Player& player, const message::AnswerForm& answer, TimePoint now) {
    Screen& screen = screens_[player.peer];
    if (!screen.answer_rate.take(now)) {
        return Outcome::too_fast;
    }
    close_if_out_of_reach(player);
    if (const std::optional<BlockPos> pos = container_of(player)) {
        if (Verdict allowed = check_container(player, *pos, now); !allowed) {
            return allowed;
        }
    }
    if (!screen.shown) {
        return {Outcome::stale_form, "the form has closed"};
    }
    OpenForm& form = screen.shown->form;
    if (Verdict sound = form.take_answer(answer); !sound) {
        return sound;
    }

    const bool closes = find_widget(form.form().widgets, answer.widget)->closes;
    const std::shared_ptr<const FormHandlers> handlers = screen.shown->handlers;
    const PeerId peer = player.peer;
    Verdict verdict = handlers->on_answer ? handlers->on_answer(player, answer.widget, form.values()) : Verdict();
    if (const Form* open = play_.players.find(peer) != nullptr ? open_form(player) : nullptr;
        verdict && closes && open != nullptr && open->id == answer.form) {
        close(player, FormEnd::answered);
    }
    return verdict;
}

Verdict Forms::take_answer(Player& player, const message::AnswerForm& answer, TimePoint now) {
    const PeerId peer = player.peer;
    Verdict verdict = judge(player, answer, now);
    report_ends(peer);
    return verdict;
}

void Forms::dismiss(Player& player, uint32_t form) {
    if (const Form* open = open_form(player); open != nullptr && open->id == form) {
        close(player, FormEnd::dismissed);
    }
}

void Forms::leave(Player& player) {
    const PeerId peer = player.peer;
    player.shows_forms = false; // so that no handler opens another
    close(player, FormEnd::left);
    report_ends(peer);
    screens_.erase(peer);
}

// Only those that had ended before, so that handlers which replace each other's forms take turns rather than loop. A
// handler may do anything, so all is looked up again after each.
void Forms::report_ends(PeerId peer) {
    const auto waiting = [&] {
        const auto screen = screens_.find(peer);
        return screen != screens_.end() ? screen->second.ended.size() : 0;
    };
    for (size_t left = waiting(); left > 0 && waiting() > 0; --left) {
        std::vector<Ended>& ended = screens_.at(peer).ended;
        const Ended first = std::move(ended.front());
        ended.erase(ended.begin());
        first.handlers->on_close(*play_.players.find(peer), first.cause);
    }
}

void Forms::tell(const Player& player, TimePoint now) {
    const auto found = screens_.find(player.peer);
    if (found == screens_.end()) {
        return;
    }
    Screen& screen = found->second;
    if (!screen.shown && screen.id_on_client != 0) {
        play_.players.send(player, Channel::world, message::FormClosed{std::exchange(screen.id_on_client, 0)});
    } else if (screen.shown && !screen.shown->is_sent && screen.pacer.may_send(now)) {
        screen.shown->is_sent = true;
        screen.id_on_client = screen.shown->form.form().id;
        screen.pacer.count(play_.players.send(player, Channel::world, screen.shown->form.form()), now);
    }
}

void Forms::tick(TimePoint now) {
    for (auto next = screens_.begin(); next != screens_.end();) {
        const PeerId peer = next->first;
        close_if_out_of_reach(*play_.players.find(peer));
        report_ends(peer);
        if (const Player* player = play_.players.find(peer)) {
            tell(*player, now);
        }
        next = screens_.upper_bound(peer);
    }
}

} // namespace farvox::server
