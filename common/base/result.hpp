// The outcome of work that bad input or I/O can make fail: a value, or an error that names the cause.
#pragma once

#include "common/base/assert.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

namespace farvox {

// What a program needs to know of an error. Nothing reads the message but a person.
enum class ErrorCode : uint8_t { other, bad_input, not_found, not_allowed, disk_full, io, damaged };

struct Error {
    std::string message; // the cause, the file or value concerned, and what to do
    ErrorCode code = ErrorCode::other;
};

template <typename... Args>
[[nodiscard]] Error fail(fmt::format_string<Args...> format, Args&&... args) {
    return Error{fmt::format(format, std::forward<Args>(args)...)};
}

template <typename... Args>
[[nodiscard]] Error fail(ErrorCode code, fmt::format_string<Args...> format, Args&&... args) {
    return Error{fmt::format(format, std::forward<Args>(args)...), code};
}

template <typename T = void>
class [[nodiscard]] Result {
public:
    template <typename From = T>
        requires std::is_convertible_v<From, T>
    Result(From&& value) : value_(std::in_place, std::forward<From>(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return value_.has_value(); }

    T& operator*() & { return *checked(); }
    const T& operator*() const& { return *checked(); }
    T&& operator*() && { return std::move(*checked()); }
    T* operator->() { return checked(); }
    const T* operator->() const { return checked(); }

    const Error& error() const {
        FARVOX_ASSERT(!value_);
        return error_;
    }

private:
    T* checked() { return const_cast<T*>(std::as_const(*this).checked()); }

    const T* checked() const {
        if (!value_) {
            assertion_failed(error_.message.c_str(), __FILE__, __LINE__);
        }
        return &*value_;
    }

    std::optional<T> value_;
    Error error_;
};

// `return {};` reports success.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)), failed_(true) {}

    explicit operator bool() const { return !failed_; }

    const Error& error() const {
        FARVOX_ASSERT(failed_);
        return error_;
    }

private:
    Error error_;
    bool failed_ = false;
};

// What FARVOX_TRY yields: the value of a temporary, and nothing for a Result that has a name and so keeps its value.
template <typename T>
    requires(!std::is_void_v<T>)
T value_of_tried(Result<T>&& result) {
    return *std::move(result);
}

template <typename T>
void value_of_tried(const Result<T>& /*result*/) {}

} // namespace farvox

// Returns the error of a failed Result from the calling function, and otherwise yields its value:
//     const std::string text = FARVOX_TRY(read_file(path, limit));
// It is a statement expression, which GCC and Clang have. Use it as a whole statement or a whole initialiser, so that
// nothing is half made when it returns.
#define FARVOX_TRY(...)                                                                                                \
    ({                                                                                                                 \
        auto&& farvox_tried = (__VA_ARGS__);                                                                           \
        if (!farvox_tried) {                                                                                           \
            return farvox_tried.error();                                                                               \
        }                                                                                                              \
        ::farvox::value_of_tried(std::forward<decltype(farvox_tried)>(farvox_tried));                                  \
    })
