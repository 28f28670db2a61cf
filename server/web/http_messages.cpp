#include "server/web/http_messages.hpp"

#include "common/base/text.hpp"
#include "common/formats/deflate.hpp"
#include "server/web/limits.hpp"

#include <httplib.h>

namespace farvox::server {
namespace {

// Gives httplib a head that has arrived, and drops what it writes.
class HeadStream final : public httplib::Stream {
public:
    // Nothing that is read of a request needs a long line, and httplib would run a regular expression over one.
    explicit HeadStream(std::string_view head) {
        for (const std::string_view line : split(head, '\n')) {
            if (line.size() <= limits::http_line_bytes) {
                head_.append(line).push_back('\n');
            }
        }
    }

    ssize_t read(char* room, size_t size) override {
        const size_t count = head_.copy(room, size, taken_);
        taken_ += count;
        return static_cast<ssize_t>(count);
    }

    ssize_t write(const char* /*bytes*/, size_t size) override { return static_cast<ssize_t>(size); }
    bool is_readable() const override { return true; }
    bool is_writable() const override { return true; }
    void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
    socket_t socket() const override { return 0; }

private:
    std::string head_;
    size_t taken_ = 0;
};

// httplib's own server takes a thread for each connection, and bounds neither the time nor the size of a head. So only
// its parser is used.
class HeadParser final : public httplib::Server {
public:
    HeadParser() {
        set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& /*response*/) {
            parsed_ = plain_request(request);
            return HandlerResponse::Handled;
        });
    }

    std::optional<HttpRequest> parse(std::string_view head) {
        HeadStream stream(head);
        process(*this, stream);
        return std::exchange(parsed_, std::nullopt);
    }

private:
    // Later releases of httplib also take the two addresses.
    template <typename Self>
    static void process(Self& self, httplib::Stream& stream) {
        bool is_closed = false;
        if constexpr (requires { self.process_request(stream, true, is_closed, nullptr); }) {
            self.process_request(stream, true, is_closed, nullptr);
        } else {
            self.process_request(stream, "", 0, "", 0, true, is_closed, nullptr);
        }
    }

    // No body is ever read, so a request that has one must end its connection.
    static HttpRequest plain_request(const httplib::Request& request) {
        return {.method = request.method,
                .path = request.path,
                .query = {request.params.begin(), request.params.end()},
                .known_tags = request.get_header_value("If-None-Match"),
                .takes_gzip = request.get_header_value("Accept-Encoding").find("gzip") != std::string::npos,
                .is_last = request.version != "HTTP/1.1" ||
                           fold_case(request.get_header_value("Connection")) == "close" ||
                           request.has_header("Content-Length") || request.has_header("Transfer-Encoding")};
    }

    std::optional<HttpRequest> parsed_;
};

std::string_view phrase_of(HttpStatus status) {
    switch (status) {
    case HttpStatus::ok:
        return "OK";
    case HttpStatus::not_modified:
        return "Not Modified";
    case HttpStatus::bad_request:
        return "Bad Request";
    case HttpStatus::not_found:
        return "Not Found";
    case HttpStatus::wrong_method:
        return "Method Not Allowed\r\nAllow: GET, HEAD";
    case HttpStatus::unavailable:
        break;
    }
    return "Service Unavailable\r\nRetry-After: 1";
}

// A browser then runs no script that came as text, and asks no other host for anything.
constexpr std::string_view standing_headers =
    "Cache-Control: no-cache\r\n"
    "Content-Security-Policy: default-src 'self'; base-uri 'none'; form-action 'none'\r\n"
    "X-Content-Type-Options: nosniff\r\n";

} // namespace

std::string_view HttpRequest::parameter(std::string_view name) const {
    const auto found = query.find(name);
    return found != query.end() ? std::string_view(found->second) : std::string_view();
}

HttpAnswer HttpAnswer::text(HttpStatus status, std::string_view text, std::string_view content_type) {
    return {.status = status, .content_type = content_type, .body = share(Bytes(text.begin(), text.end()))};
}

HttpAnswer HttpAnswer::lasting(std::string_view content_type, std::string_view body) {
    HttpAnswer answer = text(HttpStatus::ok, body, content_type);
    answer.tag = fmt::format("{:016x}", hash_bytes(*answer.body));
    if (content_type != "image/png") {
        answer.gzipped = share(deflate_bytes(*answer.body, DeflateWrapper::gzip));
    }
    return answer;
}

std::optional<HttpRequest> parse_http_request(std::string_view head) {
    thread_local HeadParser parser;
    return parser.parse(head);
}

HttpOutput format_http_answer(const HttpRequest& request, const HttpAnswer& answer) {
    const bool is_known = !answer.tag.empty() && request.known_tags.find(answer.tag) != std::string::npos;
    const bool is_gzipped = answer.gzipped && request.takes_gzip;
    const HttpStatus status = is_known ? HttpStatus::not_modified : answer.status;
    const SharedBytes& body = is_gzipped ? answer.gzipped : answer.body;

    std::string head =
        fmt::format("HTTP/1.1 {} {}\r\n{}", static_cast<int>(status), phrase_of(status), standing_headers);
    if (!answer.tag.empty()) {
        head += fmt::format("ETag: {}\"{}\"\r\n", answer.gzipped ? "W/" : "", answer.tag);
    }
    if (!is_known) {
        head += fmt::format("Content-Type: {}\r\nContent-Length: {}\r\n", answer.content_type, body->size());
        head += is_gzipped ? "Content-Encoding: gzip\r\n" : "";
    }
    head += answer.gzipped ? "Vary: Accept-Encoding\r\n" : "";
    head += request.is_last ? "Connection: close\r\n\r\n" : "\r\n";
    return {std::move(head), is_known || request.method == "HEAD" ? nullptr : body};
}

} // namespace farvox::server
