// The client's part in opening a world to friends, and in handing over to another client.

#include "client/core/client.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace farvox::client {

void Client::share(const message::Share& wish) {
    send(Channel::world, wish);
}

Result<> Client::handle(const message::Sharing& sharing) {
    sharing_ = sharing;
    return {};
}

Result<> Client::handle(const message::Transfer& transfer) {
    transfer_ = transfer;
    return {};
}

void Client::tell(std::string text) {
    push_event(event::Chat{"", std::move(text)});
}

void Client::give_up(Closure closure) {
    closure_ = std::move(closure);
    awaits_successor_ = false;
}

// Of the events only chat is kept, since the others name blocks and items by the numbers of another catalogue.
void Client::succeed(Client& earlier) {
    visit_ = earlier.visit_ + 1;
    last_request_ = earlier.last_request_;
    answers_ = std::move(earlier.answers_);
    std::erase_if(earlier.events_, [](const ClientEvent& old) { return !std::holds_alternative<event::Chat>(old); });
    std::ranges::move(earlier.events_, std::inserter(events_, events_.begin()));
    for (const RequestId id : earlier.open_requests_) {
        deliver_answer({id, Outcome::cancelled, "the connection ended before the server answered"});
    }
}

} // namespace farvox::client
