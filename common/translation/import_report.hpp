// What an import kept exactly, what stood in for what, and what it left out.
#pragma once

#include "common/base/json_line.hpp"
#include "common/translation/translation.hpp"
#include "common/voxel/block_registry.hpp"

#include <map>

namespace farvox {

// One thread's. Workers each keep their own, and merge them.
class ImportReport {
public:
    struct Totals {
        uint64_t read = 0;   // the source's cells that are not air
        uint64_t placed = 0; // those that were not left out
        uint64_t exact = 0;
        uint64_t guessed = 0;
        uint64_t same_shape = 0;
        uint64_t like_material = 0;
    };

    // It looks up names, so count a palette's cells first and add each entry once.
    void add(const Translation& translation, const BlockRegistry& blocks, uint64_t cells);

    // What is not a block. `what` is a plural, such as "creatures" or "items minecraft:ender_pearl".
    void leave_out(std::string_view what, uint64_t count);

    void merge(const ImportReport& other);

    const Totals& totals() const { return totals_; }

    // The members of Totals, and the lists `stand_ins` and `left_out`, the commonest first.
    Json json() const;

    // Reads what json() wrote, as when an import is resumed.
    static Result<ImportReport> from_json(const Json& json);

    // A sentence, for chat.
    std::string summary() const;

    // The summary and both lists, each cut off after `max_rows`. Every line ends in '\n'.
    std::string text(size_t max_rows = 20) const;

private:
    struct StandIn {
        std::string source;
        std::string block;
        Grade grade;

        auto operator<=>(const StandIn&) const = default;
    };

    void add_stand_in(StandIn row, uint64_t cells);

    Totals totals_;
    std::map<StandIn, uint64_t> stand_ins_;
    std::map<std::string, uint64_t> left_out_;
};

} // namespace farvox
