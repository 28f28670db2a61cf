#include "client/play/chat.hpp"

#include "client/play/wording.hpp"
#include "common/base/text.hpp"

namespace farvox::client {
namespace {

using Tone = ChatLine::Tone;

constexpr Duration death_news_wait = std::chrono::seconds(2);
constexpr size_t death_news_lines = 3;

} // namespace

Chat::Chat(Session& session, const Catalogue& catalogue, Notice& notice) : session_(session), notice_(notice) {
    for (const BlockState& block : catalogue.blocks->states()) {
        if (block.is_default) {
            vocabulary_.blocks.push_back(block.name);
        }
    }
    for (const ItemType& item : catalogue.items->items()) {
        if (!item.name.empty()) {
            vocabulary_.items.push_back(item.name);
        }
    }
}

void Chat::resume(History history) {
    log_ = std::move(history.log);
    typed_requests_ = std::move(history.typed_requests);
}

void Chat::add(Tone tone, std::string text) {
    log_.push_back({tone, std::move(text), clock_now()});
    if (log_.size() > limits::chat_log_lines) {
        log_.pop_front();
    }
}

void Chat::report(const ClientEvent& event) {
    if (const auto* chat = std::get_if<event::Chat>(&event); chat != nullptr && chat->is_private) {
        add(Tone::whisper, chat->from + " → you: " + chat->text);
    } else if (chat != nullptr) {
        const bool from_server = chat->from.empty();
        add(from_server ? Tone::notice : Tone::speech, from_server ? chat->text : chat->from + ": " + chat->text);
        if (from_server && clock_now() < death_news_until_ && death_news_.size() < death_news_lines) {
            death_news_.push_back(chat->text);
        }
    } else if (const auto* hurt = std::get_if<event::Hurt>(&event); hurt != nullptr && hurt->died) {
        death_news_.clear();
        death_news_until_ = clock_now() + death_news_wait;
    } else if (const auto* answer = std::get_if<event::Answer>(&event)) {
        take_answer(*answer);
    } else if (const auto* joined = std::get_if<event::Joined>(&event)) {
        add(Tone::notice, joined->player.name + " joined");
    } else if (const auto* left = std::get_if<event::Left>(&event)) {
        add(Tone::notice, left->player.name + " left");
    }
}

void Chat::take_answer(const event::Answer& answer) {
    const bool accepted = answer.outcome == Outcome::accepted;
    const std::string text(trim(answer.text));

    if (typed_requests_.erase(answer.id) > 0) {
        if (!text.empty()) {
            add(accepted ? Tone::notice : Tone::trouble, text);
        }
    } else if (!text.empty() && answer.outcome != Outcome::cancelled) {
        notice_.show(as_sentence(text));
    }
}

void Chat::send(std::string_view typed) {
    constexpr std::string_view wide_slash = "／"; // of an input method; a private message must not go to everyone
    std::string line(trim(typed));
    if (line.starts_with(wide_slash)) {
        line.replace(0, wide_slash.size(), "/");
    }
    if (!line.empty()) {
        const Session::Locked client = session_.lock();
        typed_requests_.insert(line.starts_with('/') ? client->command(line.substr(1)) : client->say(line));
    }
}

const Vocabulary& Chat::vocabulary(std::span<const Person> people) {
    commands_ = session_.lock()->commands();
    vocabulary_.commands = *commands_;
    vocabulary_.players.clear();
    for (const Person& person : people) {
        vocabulary_.players.emplace_back(person.name);
    }
    return vocabulary_;
}

} // namespace farvox::client
