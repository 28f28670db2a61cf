// Lends read-only connections, so that threads read one file at once and none waits for its writer.
#pragma once

#include "common/base/limits.hpp"
#include "server/store/sql/database.hpp"

#include <mutex>
#include <optional>

namespace farvox::server::sql {

class ReaderPool {
public:
    explicit ReaderPool(std::string path) : path_(std::move(path)) {}

    // Before any other use. All threads then take turns at that one connection, and see what its transaction sees.
    void pin(Database snapshot) { pinned_.emplace(std::move(snapshot)); }

    // As Database::run. A connection that fails is not lent again.
    Result<> run(const char* statement, std::initializer_list<Value> values, const RowHandler& on_row) {
        if (pinned_) {
            const std::scoped_lock lock(mutex_);
            return pinned_->run(statement, values, on_row);
        }
        Database reader = FARVOX_TRY(borrow());
        FARVOX_TRY(reader.run(statement, values, on_row));

        const std::scoped_lock lock(mutex_);
        if (idle_.size() < limits::idle_store_readers) {
            idle_.push_back(std::move(reader));
        }
        return {};
    }

private:
    Result<Database> borrow() {
        std::unique_lock lock(mutex_);
        if (idle_.empty()) {
            lock.unlock();
            return Database::open(path_, Access::read);
        }
        Database reader = std::move(idle_.back());
        idle_.pop_back();
        return reader;
    }

    std::string path_;
    std::mutex mutex_;
    std::vector<Database> idle_;
    std::optional<Database> pinned_;
};

} // namespace farvox::server::sql
