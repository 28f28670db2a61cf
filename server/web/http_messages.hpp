// Requests and answers of HTTP, and their form on the wire.
#pragma once

#include "common/base/bytes.hpp"

#include <map>
#include <optional>
#include <string>

namespace farvox::server {

struct HttpRequest {
    std::string method;
    std::string path;
    std::map<std::string, std::string, std::less<>> query;
    std::string known_tags; // If-None-Match
    bool takes_gzip = false;
    bool is_last = true; // on its connection

    // Empty if there is none.
    std::string_view parameter(std::string_view name) const;
};

enum class HttpStatus : uint16_t {
    ok = 200,
    not_modified = 304,
    bad_request = 400,
    not_found = 404,
    wrong_method = 405,
    unavailable = 503,
};

// Copies share the body.
struct HttpAnswer {
    HttpStatus status = HttpStatus::ok;
    std::string_view content_type;
    SharedBytes body;
    SharedBytes gzipped; // may be null
    std::string tag;     // may be empty

    static HttpAnswer text(HttpStatus status, std::string_view text, std::string_view content_type = "text/plain");

    // For what is sent many times: a browser that has it need not take it again, and a text is compressed.
    static HttpAnswer lasting(std::string_view content_type, std::string_view body);
};

// `head` ends with its empty line. Nothing if it is no request.
std::optional<HttpRequest> parse_http_request(std::string_view head);

struct HttpOutput {
    std::string head;
    SharedBytes body; // may be null
};

HttpOutput format_http_answer(const HttpRequest& request, const HttpAnswer& answer);

} // namespace farvox::server
