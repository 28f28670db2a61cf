// The outcome of work that bad input or I/O can make fail: a value, or an error that names the cause.
#pragma once

#include "common/base/assert.hpp"

#include <fmt/core.h>

#include <optional>
#include <string>
#include <type_traits>
#include <utility>

namespace farvox {

struct Error {
    std::string message; // for a person: the cause, the file or value concerned, and what to do
};

template <typename... Args>
[[nodiscard]] Error fail(fmt::format_string<Args...> format, Args&&... args) {
    return Error{fmt::format(format, std::forward<Args>(args)...)};
}

template <typename T = void>
class [[nodiscard]] Result {
public:
    template <typename From = T>
        requires std::is_convertible_v<From, T>
    Result(From&& value) : value_(std::forward<From>(value)) {}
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

} // namespace farvox

// Returns the error of a failed Result from the calling function.
#define FARVOX_TRY(result)                                                                                             \
    do {                                                                                                               \
        if (const auto& farvox_tried = (result); !farvox_tried) {                                                      \
            return farvox_tried.error();                                                                               \
        }                                                                                                              \
    } while (false)
