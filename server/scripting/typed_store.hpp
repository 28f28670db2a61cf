// At most one object of each type, made on first use and destroyed in the reverse order.
#pragma once

#include <memory>
#include <vector>

namespace farvox::server {

class TypedStore {
public:
    TypedStore() = default;
    TypedStore(const TypedStore&) = delete;
    TypedStore& operator=(const TypedStore&) = delete;
    ~TypedStore() { clear(); }

    // A new one is made from `owner`, if it has a constructor for that.
    template <typename T, typename Owner>
    T& get(Owner& owner) {
        static char key = 0; // its address stands for the type
        for (const auto& [type, object] : objects_) {
            if (type == &key) {
                return *static_cast<T*>(object.get());
            }
        }
        std::shared_ptr<T> made;
        if constexpr (requires { T{owner}; }) {
            made.reset(new T{owner});
        } else {
            made = std::make_shared<T>();
        }
        objects_.emplace_back(&key, made);
        return *made;
    }

    void clear() {
        while (!objects_.empty()) {
            const std::shared_ptr<void> last = std::move(objects_.back().second);
            objects_.pop_back();
        }
    }

private:
    std::vector<std::pair<const char*, std::shared_ptr<void>>> objects_;
};

} // namespace farvox::server
