#include "client/app/messenger.hpp"

#include "client/ui/widgets.hpp"
#include "common/base/text.hpp"

namespace farvox::client {
namespace {

using Tone = ui::Chat::Tone;

constexpr double hint_shown_s = 8;

std::vector<std::string> hints_for(bool survival, const Bindings& keys) {
    const auto key = [&](Action action) { return keys.label_of(action); };
    const std::string moving =
        fmt::format("{} {} {} {} to walk, {} to jump, and Esc for the menu and every key", key(Action::forward),
                    key(Action::left), key(Action::back), key(Action::right), key(Action::jump));
    if (survival) {
        return {moving, fmt::format("Walk up to a tree and hold {} on its trunk to get wood", key(Action::dig)),
                fmt::format("{} opens your recipes: make planks, sticks, and then a pickaxe", key(Action::inventory)),
                fmt::format("{} places what you hold, or eats it", key(Action::place))};
    }
    return {moving,
            fmt::format("{} digs, {} places, and {} has every block", key(Action::dig), key(Action::place),
                        key(Action::inventory)),
            fmt::format("{} to fly, and {} for the map", key(Action::fly), key(Action::map))};
}

} // namespace

// Each line of the answer to `help` starts with a command that this player may use.
Messenger::Messenger(const Services& services, Session& session, const Catalogue& catalogue)
    : services_(services), session_(session), help_request_(session.lock()->command("help")) {
    for (const BlockState& block : catalogue.blocks->states()) {
        if (block.is_default) {
            vocabulary_.things.push_back(block.name);
        }
    }
    for (const ItemType& item : catalogue.items->items()) {
        vocabulary_.things.push_back(item.name);
    }
}

void Messenger::report(const ClientEvent& event) {
    if (const auto* chat = std::get_if<event::Chat>(&event)) {
        const bool from_server = chat->from.empty();
        chat_.add(from_server ? Tone::notice : Tone::speech, from_server ? chat->text : chat->from + ": " + chat->text);
    } else if (const auto* answer = std::get_if<event::Answer>(&event)) {
        take_answer(*answer);
    } else if (const auto* joined = std::get_if<event::Joined>(&event)) {
        chat_.add(Tone::notice, joined->player.name + " joined");
    } else if (const auto* left = std::get_if<event::Left>(&event)) {
        chat_.add(Tone::notice, left->player.name + " left");
    }
}

void Messenger::take_answer(const event::Answer& answer) {
    const bool accepted = answer.outcome == Outcome::accepted;
    const std::string text(trim(answer.text));

    if (answer.id == help_request_) {
        for (const std::string_view line : split(accepted ? text : std::string_view(), '\n')) {
            if (!line.empty() && vocabulary_.commands.size() < limits::known_commands) {
                vocabulary_.commands.emplace_back(line.substr(0, line.find(' ')));
            }
        }
    } else if (typed_requests_.erase(answer.id) > 0) {
        if (!text.empty()) {
            chat_.add(accepted ? Tone::notice : Tone::trouble, text);
        }
    } else if (!text.empty() && answer.outcome != Outcome::cancelled) {
        services_.notice.show(ui::as_sentence(text));
    }
}

void Messenger::command(std::string text) {
    typed_requests_.insert(session_.lock()->command(std::move(text)));
}

bool Messenger::draw_open_chat(std::span<const ui::Person> people) {
    vocabulary_.players.clear();
    for (const ui::Person& person : people) {
        vocabulary_.players.emplace_back(person.name);
    }
    const std::optional<std::string> typed = chat_.draw_open(vocabulary_);
    const std::string line(typed ? trim(*typed) : "");
    if (line.starts_with('/')) {
        command(line.substr(1));
    } else if (!line.empty()) {
        typed_requests_.insert(session_.lock()->say(line));
    }
    return typed.has_value();
}

void Messenger::show_hints(bool survival) {
    Settings& settings = services_.profile.settings();
    bool& wanted = survival ? settings.survival_hints : settings.creative_hints;
    if (!wanted || services_.options.is_unattended() || ImGui::GetTime() < next_hint_at_s_) {
        return;
    }
    const std::vector<std::string> hints = hints_for(survival, settings.keys);
    services_.notice.show(hints[hints_shown_++], hint_shown_s);
    next_hint_at_s_ = ImGui::GetTime() + hint_shown_s + 1;
    wanted = hints_shown_ < hints.size();
}

} // namespace farvox::client
