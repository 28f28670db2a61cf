#include "server/store/sql/database.hpp"

#include "common/base/system_failure.hpp"
#include "common/platform/disk.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <system_error>

namespace farvox::server::sql {
namespace {

constexpr int busy_timeout_ms = 1000;
constexpr int pages_per_copy_step = 1024;
constexpr int instructions_per_interrupt_check = 1000;

// An empty view may have no address, which SQLite would bind as NULL.
struct Binder {
    sqlite3_stmt* statement = nullptr;
    int index = 0;

    int operator()(std::monostate /*null*/) const { return sqlite3_bind_null(statement, index); }
    int operator()(int64_t value) const { return sqlite3_bind_int64(statement, index, value); }
    int operator()(double value) const { return sqlite3_bind_double(statement, index, value); }

    int operator()(std::string_view text) const {
        return sqlite3_bind_text64(statement, index, text.empty() ? "" : text.data(), text.size(), SQLITE_STATIC,
                                   SQLITE_UTF8);
    }

    int operator()(ByteView blob) const {
        return blob.empty() ? sqlite3_bind_zeroblob(statement, index, 0)
                            : sqlite3_bind_blob64(statement, index, blob.data(), blob.size(), SQLITE_STATIC);
    }
};

int bind_and_step(sqlite3_stmt* statement, std::initializer_list<Value> values, const RowHandler& on_row) {
    FARVOX_ASSERT(std::cmp_equal(sqlite3_bind_parameter_count(statement), values.size()));
    int index = 0;
    for (const Value& value : values) {
        if (const int status = std::visit(Binder{statement, ++index}, value); status != SQLITE_OK) {
            return status;
        }
    }

    int status = sqlite3_step(statement);
    for (; status == SQLITE_ROW; status = sqlite3_step(statement)) {
        if (on_row) {
            on_row(Row(statement));
        }
    }
    return status;
}

ErrorCode code_of_status(int status) {
    switch (status) {
    case SQLITE_FULL:
        return ErrorCode::disk_full;
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return ErrorCode::damaged;
    case SQLITE_READONLY:
    case SQLITE_PERM:
        return ErrorCode::not_allowed;
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return ErrorCode::io;
    default:
        return ErrorCode::other;
    }
}

bool uses_write_ahead_log(const std::string& path) {
    constexpr size_t read_version_byte = 19;
    std::array<char, read_version_byte + 1> header{};
    std::ifstream(path, std::ios::binary).read(header.data(), header.size());
    return header[read_version_byte] == 2;
}

std::string uri_of(const std::string& path, std::string_view parameters) {
    const std::string anchored = (std::filesystem::path(".") / path).generic_string();
    const bool starts_with_drive = !anchored.starts_with('.') && !anchored.starts_with('/');
    std::string uri = anchored.starts_with('.') ? "file:" : "file://";
    for (const char each : (starts_with_drive ? "/" : "") + anchored) {
        uri += each == '%' || each == '?' || each == '#' ? fmt::format("%{:02x}", each) : std::string(1, each);
    }
    return fmt::format("{}?{}", uri, parameters);
}

} // namespace

bool Row::is_null(int column) const {
    return sqlite3_column_type(statement_, column) == SQLITE_NULL;
}

int64_t Row::int64(int column) const {
    return sqlite3_column_int64(statement_, column);
}

double Row::real(int column) const {
    return sqlite3_column_double(statement_, column);
}

ByteView Row::blob(int column) const {
    const auto* bytes = static_cast<const uint8_t*>(sqlite3_column_blob(statement_, column));
    return {bytes, static_cast<size_t>(sqlite3_column_bytes(statement_, column))};
}

void Database::Deleter::operator()(sqlite3* connection) const {
    sqlite3_close_v2(connection);
}

void Database::Deleter::operator()(sqlite3_stmt* statement) const {
    sqlite3_finalize(statement);
}

Result<Database> Database::open(const std::string& path, Access access) {
    const int mode = access == Access::write ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    if (access == Access::write) {
        create_new_file(path, Readers::owner); // SQLite would let anyone read it. Its logs take the file's mode.
    }

    // Debian's SQLite would read a relative path that starts with "file:" as a URI.
    return connect(path, (std::filesystem::path(".") / path).string(), mode);
}

Result<Database> Database::in_memory() {
    return connect("a database in memory", ":memory:", SQLITE_OPEN_READWRITE);
}

// With a rollback journal, a reader only takes a lock. With a write-ahead log it would make the log and its index where
// they are missing, and write to the index. Then nobody has the file open, so there is no lock to take.
Result<Database> Database::open_foreign(const std::string& path) {
    std::error_code unresolved;
    const std::string real =
        std::filesystem::canonical(path, unresolved).string(); // the log lies beside a link's target
    const bool has_log = file_exists(real + "-wal");
    const bool lacks_index = has_log && !file_exists(real + "-shm");
    std::string parameters = "readonly_shm=1";
    if (lacks_index) {
        parameters = fmt::format("vfs={}-none", sqlite3_vfs_find(nullptr)->zName); // the system's, without locks
    } else if (!has_log && uses_write_ahead_log(path)) {
        parameters = "immutable=1";
    }

    Database database = FARVOX_TRY(connect(path, uri_of(path, parameters), SQLITE_OPEN_READONLY | SQLITE_OPEN_URI));
    database.set_checkpoint_on_close(false);
    if (lacks_index) {
        FARVOX_TRY(database.run_script("PRAGMA locking_mode = EXCLUSIVE")); // keeps the index in memory
    }
    return database;
}

Result<Database> Database::connect(const std::string& path, const std::string& name, int mode) {
    // Counting memory takes one lock, which all threads share, for each allocation. Too late, this does nothing.
    [[maybe_unused]] static const int uncounted = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);

    sqlite3* connection = nullptr;
    const int status = sqlite3_open_v2(name.c_str(), &connection, mode | SQLITE_OPEN_NOMUTEX, nullptr);
    Database database(path, connection);
    if (status != SQLITE_OK) {
        return database.last_error();
    }
    sqlite3_busy_timeout(connection, busy_timeout_ms);
    for (const int feature :
         {SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_TRUSTED_SCHEMA}) {
        sqlite3_db_config(connection, feature, 0, nullptr);
    }
    return database;
}

// SQLite reports a refusal only by answering with the old mode.
Result<> Database::use_write_ahead_log() {
    std::string mode;
    FARVOX_TRY(run("PRAGMA journal_mode = WAL", {}, [&](const Row& row) { mode = row.text(0); }));
    if (mode != "wal") {
        return fail(ErrorCode::io, "{} cannot have a write-ahead log where it is; move it to a local disk", path_);
    }
    return run("PRAGMA journal_size_limit = 8388608");
}

Result<Database::Statement> Database::prepare(const char* statement) {
    sqlite3_stmt* made = nullptr;
    if (sqlite3_prepare_v3(connection_.get(), statement, -1, SQLITE_PREPARE_PERSISTENT, &made, nullptr) != SQLITE_OK) {
        return last_error();
    }
    return Statement(made);
}

Result<> Database::run(const char* statement, std::initializer_list<Value> values, const RowHandler& on_row) {
    Statement& prepared = statements_[statement];
    if (!prepared) {
        prepared = FARVOX_TRY(prepare(statement));
    }

    Result<> outcome = bind_and_step(prepared.get(), values, on_row) == SQLITE_DONE ? Result<>() : last_error();
    sqlite3_reset(prepared.get());
    sqlite3_clear_bindings(prepared.get());
    return outcome;
}

Result<int64_t> Database::integer(const char* statement) {
    int64_t value = 0;
    FARVOX_TRY(run(statement, {}, [&](const Row& row) { value = row.int64(0); }));
    return value;
}

Result<> Database::run_script(const std::string& statements) {
    if (sqlite3_exec(connection_.get(), statements.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
        return last_error();
    }
    return {};
}

Result<> Database::transaction(const std::function<Result<>()>& body) {
    Result<> outcome = run("BEGIN IMMEDIATE");
    if (outcome) {
        outcome = body();
    }
    if (outcome) {
        outcome = run("COMMIT");
    }

    // Some errors roll back by themselves, and some leave the transaction open.
    if (sqlite3_get_autocommit(connection_.get()) == 0) {
        static_cast<void>(run("ROLLBACK")); // the first error is the cause, and the next call tries this again
    }
    return outcome;
}

Result<> Database::copy_from(Database& source, const std::function<Result<>()>& after_each_step) {
    const std::unique_ptr<sqlite3_backup, decltype(&sqlite3_backup_finish)> copy(
        sqlite3_backup_init(connection_.get(), "main", source.connection_.get(), "main"), &sqlite3_backup_finish);
    if (!copy) {
        return last_error();
    }
    for (int status = SQLITE_OK; status != SQLITE_DONE;) {
        status = sqlite3_backup_step(copy.get(), pages_per_copy_step);
        if (status != SQLITE_OK && status != SQLITE_DONE) {
            return fail(code_of_status(status), "cannot copy {} to {}: {}", source.path_, path_,
                        sqlite3_errstr(status));
        }
        FARVOX_TRY(after_each_step());
    }
    return {};
}

Result<> Database::copy_rows_from(Database& source, std::string_view table, OnConflict on_conflict) {
    const Statement select = FARVOX_TRY(source.prepare(fmt::format("SELECT * FROM {}", table).c_str()));
    const std::vector<char> marks(static_cast<size_t>(sqlite3_column_count(select.get())), '?');
    const std::string text =
        fmt::format("INSERT OR {} INTO {} VALUES ({})", on_conflict == OnConflict::replace ? "REPLACE" : "IGNORE",
                    table, fmt::join(marks, ", "));
    const Statement insert = FARVOX_TRY(prepare(text.c_str()));

    int status = sqlite3_step(select.get());
    for (; status == SQLITE_ROW; status = sqlite3_step(select.get())) {
        for (int column = 0; column < std::ssize(marks); ++column) {
            sqlite3_bind_value(insert.get(), column + 1, sqlite3_column_value(select.get(), column));
        }
        if (sqlite3_step(insert.get()) != SQLITE_DONE) {
            return last_error();
        }
        sqlite3_reset(insert.get());
    }
    return status == SQLITE_DONE ? Result<>() : source.last_error();
}

void Database::interrupt_on(const std::stop_token& stop) {
    const auto is_requested = [](void* token) {
        return static_cast<std::stop_token*>(token)->stop_requested() ? 1 : 0;
    };
    sqlite3_progress_handler(connection_.get(), instructions_per_interrupt_check, is_requested,
                             const_cast<std::stop_token*>(&stop));
}

void Database::set_checkpoint_on_close(bool enabled) {
    sqlite3_db_config(connection_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, enabled ? 0 : 1, nullptr);
}

bool Database::file_has_moved() const {
    int moved = 0;
    sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved != 0;
}

Error Database::last_error() {
    const int code = sqlite3_errcode(connection_.get());
    Error error = fail(code_of_status(code), "{}: {}", path_, sqlite3_errmsg(connection_.get()));
    found_damage_ = found_damage_ || error.code == ErrorCode::damaged;

    const std::error_code cause = system_cause(sqlite3_system_errno(connection_.get()));
    if (cause && error.code == ErrorCode::io) {
        error = fail(code_of(cause), "{} ({})", error.message, cause.message());
    }
    return error;
}

} // namespace farvox::server::sql
