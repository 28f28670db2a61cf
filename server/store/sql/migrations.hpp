// Brings a SQLite file up to the newest version of its format.
#pragma once

#include "server/store/sql/database.hpp"

namespace farvox::server::sql {

// A part of a migration that SQL cannot express.
struct Conversion {
    int64_t to_version = 0; // It runs right after the script that makes this version.
    Result<> (*run)(Database&) = nullptr;
};

struct Format {
    const char* name = nullptr; // For errors, such as "a Farvox world".
    int32_t application_id = 0;

    // Script n turns version n into version n + 1, and an empty file has version 0. A released script never changes.
    std::span<const char* const> migrations;
    std::span<const Conversion> conversions{};

    int64_t newest() const { return std::ssize(migrations); }
};

// The file's version. Fails, without writing, on another program's file and on a version newer than the format.
Result<int64_t> check_format(Database& database, const Format& format);

// A database in memory, as the scripts up to `version` leave it.
Result<Database> empty_tables(const Format& format, int64_t version);

// Fails, and names it, if the file lacks a table or an index that its version has.
Result<> check_tables(Database& database, const Format& format);

// Runs the missing scripts with their conversions, and `fill_new` for an empty file, all in one transaction.
Result<> migrate(Database& database, const Format& format, const std::function<Result<>()>& fill_new = {});

} // namespace farvox::server::sql
