// What the number of blocks costs at the server's start and on joining, step by step.
#include "client/mesh/mesh_tables.hpp"
#include "protocol/wire/server_messages.hpp"
#include "server/content/content.hpp"
#include "server/content/mods/mod_folders.hpp"
#include "tests/bench/benchmarks.hpp"

namespace farvox {

Result<Report> bench_catalogue(const BenchOptions& /*options*/) {
    Report report;
    const auto add_time = [&](const char* key, const auto& work) {
        std::vector<double> samples(5);
        std::ranges::generate(samples, [&] { return 1000 * cpu_seconds(work); });
        report.add(key, median(samples));
    };

    const server::ModPtr base = FARVOX_TRY(server::read_base_mod());
    const server::Content content = FARVOX_TRY(server::load_content({.loaded = {base}}, {}));
    const Catalogue catalogue{content.blocks, std::vector<Biome>(1), content.items, content.entity_kinds};
    const Bytes encoded = encode_catalogue(catalogue);
    const Catalogue decoded = FARVOX_TRY(decode_catalogue(encoded));
    if (!std::ranges::equal(decoded.blocks->states(), content.blocks->states())) {
        return fail("the decoded states differ from those that were encoded");
    }

    report.add("states", static_cast<double>(content.blocks->size()));
    report.add("bytes", static_cast<double>(encoded.size()));
    report.add("bytes_for_1_0", static_cast<double>(encode_catalogue(catalogue, CatalogueForm::every_state).size()));
    add_time("load_ms", [&] { FARVOX_ASSERT(server::load_content({.loaded = {base}}, {})); });
    add_time("encode_ms", [&] { encode_catalogue(catalogue); });
    add_time("decode_ms", [&] { FARVOX_ASSERT(decode_catalogue(encoded)); });
    add_time("mesh_tables_ms", [&] { const client::MeshTables tables(decoded.blocks, decoded.biomes); });
    report.add("model_faces", static_cast<double>(client::ModelTable(*decoded.blocks).faces().size()));
    return report;
}

} // namespace farvox
