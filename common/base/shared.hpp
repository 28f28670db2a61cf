// An immutable value that is cheap to copy, for what many things have in common.
#pragma once

#include <memory>

namespace farvox {

// It holds T{} until it is given a value. Copies share one address, which may serve as a key.
template <typename T>
class Shared {
public:
    Shared() = default;
    explicit Shared(T value) : value_(std::make_shared<const T>(std::move(value))) {}

    // Whether it was given a value.
    explicit operator bool() const { return value_ != nullptr; }

    const T& operator*() const { return value_ ? *value_ : none(); }
    const T* operator->() const { return &**this; }

    bool operator==(const Shared& other) const { return value_ == other.value_ || **this == *other; }

private:
    static const T& none() {
        static const T value{};
        return value;
    }

    std::shared_ptr<const T> value_;
};

} // namespace farvox
