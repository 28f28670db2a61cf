// What one worker's names mean here, and how many cells have had each.
#pragma once

#include "server/importing/import_plan.hpp"

namespace farvox::server::importing {

class Glossary {
public:
    struct Meaning {
        StateId state = untouched_cell;
        bool is_block = false;        // neither air nor ungenerated
        uint8_t unfinished = 0;       // bit n: it needs completing in a source with the Omissions n
        std::optional<uint8_t> biome; // that it suggests as ground
        uint64_t cells = 0;
    };

    explicit Glossary(const ImportPlan& plan);

    NameTable& names() { return names_; }

    // The reference is good until the next call.
    Meaning& block(NameId name) {
        if (name >= meanings_.size() || !translations_[name]) [[unlikely]] {
            translate(name);
        }
        return meanings_[name];
    }

    uint8_t biome(NameId name);
    ItemId item(std::string_view name);

    // Adds the counts of cells to the report, and starts them again.
    void flush(ImportReport& report);

private:
    void translate(NameId name);

    const ImportPlan& plan_;
    std::vector<Biome> our_biomes_;
    NameTable names_;
    std::vector<Meaning> meanings_; // both by name
    std::vector<std::optional<Translation>> translations_;
    std::unordered_map<NameId, uint8_t> biomes_;
    std::map<std::string, ItemId, std::less<>> items_;
};

} // namespace farvox::server::importing
