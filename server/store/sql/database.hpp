// One connection to a SQLite file, with its prepared statements.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

#include <functional>
#include <initializer_list>
#include <memory>
#include <stop_token>
#include <unordered_map>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace farvox::server::sql {

using Value = std::variant<std::monostate, int64_t, double, std::string_view, ByteView>;

constexpr Value null;

// SQLite's integers are signed, so hashes and seeds are stored as the same 64 bits.
constexpr int64_t as_signed(uint64_t bits) {
    return static_cast<int64_t>(bits);
}

// Valid only inside the function that it is passed to.
class Row {
public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

    bool is_null(int column) const;
    int64_t int64(int column) const;
    int32_t int32(int column) const { return static_cast<int32_t>(int64(column)); }
    uint64_t bits(int column) const { return static_cast<uint64_t>(int64(column)); }
    double real(int column) const;
    ByteView blob(int column) const;
    std::string text(int column) const { return std::string(text_of(blob(column))); }

private:
    sqlite3_stmt* statement_;
};

using RowHandler = std::function<void(const Row&)>;

enum class Access : bool { read, write };

enum class OnConflict : bool { keep, replace };

// Used by one thread at a time. Errors name the file.
class Database {
public:
    // Opening to write creates a missing file, for its owner alone. Its triggers and views are never run, since anyone
    // may have made it.
    static Result<Database> open(const std::string& path, Access access);
    static Result<Database> in_memory();

    // Reads another program's file, which may be in use, and neither changes nor makes any file beside it.
    static Result<Database> open_foreign(const std::string& path);

    // Lets others read while this connection writes. Fails on a file system that cannot.
    Result<> use_write_ahead_log();

    // Runs one statement. `statement` must be a literal: it is prepared once and found again by its address.
    Result<> run(const char* statement, std::initializer_list<Value> values = {}, const RowHandler& on_row = {});

    // The first column of the last row, or 0 if there is no row.
    Result<int64_t> integer(const char* statement);

    Result<> run_script(const std::string& statements);

    // Commits if `body` succeeds, and otherwise leaves the file as it was.
    Result<> transaction(const std::function<Result<>()>& body);

    // Replaces the file's content, page by page, with what `source` sees. It stops if `after_each_step` fails.
    Result<> copy_from(Database& source, const std::function<Result<>()>& after_each_step);

    // Adds the rows of the table of that name in `source`, which must have the same columns.
    Result<> copy_rows_from(Database& source, std::string_view table, OnConflict on_conflict);

    // Once `stop` is requested, statements fail, also one that is running. `stop` must outlive the connection.
    void interrupt_on(const std::stop_token& stop);

    // Whether closing may move the write-ahead log into the file, as it does by default.
    void set_checkpoint_on_close(bool enabled);

    // Whether some call has failed because the file is corrupt or is no database.
    bool found_damage() const { return found_damage_; }

    // Whether the file was deleted or renamed since it was opened.
    bool file_has_moved() const;

    const std::string& path() const { return path_; }

private:
    struct Deleter {
        void operator()(sqlite3* connection) const;
        void operator()(sqlite3_stmt* statement) const;
    };

    using Statement = std::unique_ptr<sqlite3_stmt, Deleter>;

    Database(std::string path, sqlite3* connection) : path_(std::move(path)), connection_(connection) {}

    static Result<Database> connect(const std::string& path, const std::string& name, int mode);

    Result<Statement> prepare(const char* statement);
    Error last_error();

    std::string path_;
    std::unique_ptr<sqlite3, Deleter> connection_;
    std::unordered_map<const char*, Statement> statements_;
    bool found_damage_ = false;
};

} // namespace farvox::server::sql
