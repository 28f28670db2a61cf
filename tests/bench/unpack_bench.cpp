// The least that any importer of a Luanti map must do: read every block from SQLite and decompress it.
#include "server/store/sql/database.hpp"
#include "tests/bench/benchmarks.hpp"

#include <zstd.h>

namespace farvox {

Result<Report> bench_unpack(const BenchOptions& options) {
    constexpr uint8_t zstd_block_version = 29;
    constexpr size_t node_bytes = 16384;
    if (options.input.empty()) {
        return fail("give --input a map.sqlite whose blocks have version {}", zstd_block_version);
    }

    const Duration start = process_cpu_time();
    server::sql::Database map = FARVOX_TRY(server::sql::Database::open_foreign(options.input));
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), &ZSTD_freeDCtx);
    Bytes plain(limits::mib);
    size_t blocks = 0;
    size_t unpacked = 0;
    FARVOX_TRY(map.run("SELECT data FROM blocks", {}, [&](const server::sql::Row& row) {
        ++blocks;
        if (const ByteView blob = row.blob(0); !blob.empty() && blob[0] == zstd_block_version) {
            const size_t size =
                ZSTD_decompressDCtx(context.get(), plain.data(), plain.size(), blob.data() + 1, blob.size() - 1);
            unpacked += ZSTD_isError(size) == 0 && size > node_bytes ? 1 : 0;
        }
    }));
    if (unpacked != blocks) {
        return fail("only {} of the {} blocks are sound ones of version {}", unpacked, blocks, zstd_block_version);
    }

    Report report;
    report.add("blocks", static_cast<double>(blocks));
    report.add("cpu_s", to_seconds(process_cpu_time() - start));
    return report;
}

} // namespace farvox
