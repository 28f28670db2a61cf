// Another game's world, opened to be read by any number of threads.
#pragma once

#include "common/base/files.hpp"
#include "server/importing/coverage.hpp"

#include <memory>

namespace farvox::server::importing {

// One thread's way into a world.
class ColumnReader {
public:
    virtual ~ColumnReader() = default;

    // Fills a cleared column. Damage is noted there; it fails only where the source cannot be read at all.
    virtual Result<> read(SourcePos pos, NameTable& names, SourceColumn& column) = 0;
};

// In the source's coordinates, along our axes.
struct WorldFacts {
    std::string format; // for people, such as "Minecraft world"
    Coverage coverage;
    int32_t sea_level = 0; // the first y above its sea
    std::optional<BlockPos> spawn;
    uint64_t signature = 0;         // changes when its files do
    std::vector<std::string> notes; // sentences for the report
};

class ForeignWorld {
public:
    virtual ~ForeignWorld() = default;

    virtual const WorldFacts& facts() const = 0;
    virtual std::unique_ptr<ColumnReader> make_reader() const = 0;
};

using ForeignWorldPtr = std::unique_ptr<const ForeignWorld>;

// Lists what it holds, and refuses a source that is cut short or of a kind that cannot be read.
Result<ForeignWorldPtr> open_foreign_world(const Path& source);

// The value of the last line "KEY = VALUE" in a file of settings, as both games write them.
std::optional<std::string> setting_in(std::string_view text, std::string_view key);

// A hash of a file's size and time of change.
uint64_t signature_of(const Path& file);

} // namespace farvox::server::importing
