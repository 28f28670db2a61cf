#include "common/base/compression.hpp"

#include "common/base/byte_io.hpp"

#include <zstd.h>

namespace farvox {
namespace {

constexpr int compression_level = 1;

// Matches shorter than this cost more than the literals that they replace.
constexpr int min_match_bytes = 7;

// A smaller section does not earn back the size of its own entropy table.
constexpr size_t min_section_bytes = 256;

using Compressor = std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)>;
using Decompressor = std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)>;

Compressor make_compressor() {
    Compressor context(ZSTD_createCCtx(), &ZSTD_freeCCtx);
    FARVOX_ASSERT(context);
    for (const auto& [parameter, value] :
         {std::pair(ZSTD_c_compressionLevel, compression_level), std::pair(ZSTD_c_minMatch, min_match_bytes),
          std::pair(ZSTD_c_checksumFlag, 1)}) {
        FARVOX_ASSERT(ZSTD_isError(ZSTD_CCtx_setParameter(context.get(), parameter, value)) == 0);
    }
    return context;
}

void feed(ZSTD_CCtx& context, ByteView bytes, ZSTD_EndDirective then, ZSTD_outBuffer& out) {
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    const size_t unwritten = ZSTD_compressStream2(&context, &out, &in, then);
    FARVOX_ASSERT(ZSTD_isError(unwritten) == 0 && in.pos == in.size && (then == ZSTD_e_continue || unwritten == 0));
}

} // namespace

Bytes compress(std::initializer_list<ByteView> sections) {
    thread_local const Compressor context = make_compressor();
    thread_local Bytes frame;

    size_t remaining = 0;
    size_t bound = 0;
    for (const ByteView section : sections) {
        remaining += section.size();
        bound += ZSTD_compressBound(section.size());
    }
    if (frame.size() < bound) {
        frame.resize(bound);
    }

    ZSTD_CCtx_setPledgedSrcSize(context.get(), remaining);
    ZSTD_outBuffer out{frame.data(), frame.size(), 0};
    for (const ByteView section : sections) {
        remaining -= section.size();
        if (remaining == 0) {
            feed(*context, section, ZSTD_e_end, out);
            break;
        }
        const bool own_table = section.size() >= min_section_bytes && remaining >= min_section_bytes;
        feed(*context, section, own_table ? ZSTD_e_flush : ZSTD_e_continue, out);
    }
    return {frame.data(), frame.data() + out.pos};
}

Bytes compress_against(ByteView bytes, ByteView base) {
    const Compressor context(ZSTD_createCCtx(), &ZSTD_freeCCtx);
    FARVOX_ASSERT(context);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_enableLongDistanceMatching, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_refPrefix(context.get(), base.data(), base.size());

    Bytes frame(ZSTD_compressBound(bytes.size()));
    const size_t size = ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
    FARVOX_ASSERT(ZSTD_isError(size) == 0);
    return {frame.data(), frame.data() + size};
}

Result<> decompress(ByteView frame, size_t max_bytes, Bytes& out, ByteView base) {
    thread_local const Decompressor context(ZSTD_createDCtx(), &ZSTD_freeDCtx);
    FARVOX_ASSERT(context);

    // The library would also take skippable frames, and the formats from before its version 0.8.
    const bool is_current = ByteReader(frame).read<uint32_t>() == ZSTD_MAGICNUMBER;
    const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (!is_current || size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN) {
        return fail("the data is not a zstd frame that states its size");
    }
    if (ZSTD_findFrameCompressedSize(frame.data(), frame.size()) != frame.size()) {
        return fail("the compressed data is damaged (it is cut short, or something follows it)");
    }
    if (size > max_bytes) {
        return fail("the data unpacks to {} bytes, and the limit is {}", size, max_bytes);
    }

    out.resize(size);
    if (!base.empty()) {
        ZSTD_DCtx_refPrefix(context.get(), base.data(), base.size()); // for one frame
    }
    const size_t written = ZSTD_decompressDCtx(context.get(), out.data(), out.size(), frame.data(), frame.size());
    if (ZSTD_isError(written) != 0) {
        return fail("the compressed data is damaged ({})", ZSTD_getErrorName(written));
    }
    return {};
}

} // namespace farvox
