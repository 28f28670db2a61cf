// The screen on which a server is joined: saved ones, those nearby, and any address.
#pragma once

#include "client/lobby/server_browser.hpp"
#include <cstdint>
#include <span>
#include <string>

namespace farvox::client::ui {

struct ServerRequest {
    enum class Kind : uint8_t { none, back, join, save, forget };

    Kind kind = Kind::none;
    std::string address;
};

// Edits `typed`. `problem` says what was wrong with the last request.
ServerRequest server_list(std::span<const ServerSummary> servers, std::string& typed, std::string_view problem);

} // namespace farvox::client::ui
