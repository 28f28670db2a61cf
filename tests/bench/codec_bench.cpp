// Times each step between flat cells and compressed bytes on real terrain, beside a plain copy of the same bytes. It
// also tries what the format does without: other levels of zstd, and a trained dictionary.
#include "common/base/byte_io.hpp"
#include "common/base/compression.hpp"
#include "common/voxel/chunk_codec.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/bench/copy_speed.hpp"
#include "tests/bench/mesh_scenes.hpp"

#include <zdict.h>
#include <zstd.h>

namespace farvox {
namespace {

// The dictionary is trained on other worlds than the one that it is tried on, as a shipped one would be.
constexpr uint64_t training_seeds = 4;
constexpr size_t dictionary_bytes = 16 * limits::kib;

// A chunk in every form but flat.
struct CodecSample {
    explicit CodecSample(ChunkPtr source) : chunk(std::move(source)), encoded(encode_chunk(*chunk)) {
        FARVOX_ASSERT(decompress(encoded, max_encoded_chunk_bytes, plain));
    }

    // As the encoder hands them to zstd: up to the end of the shapes, then gaps, shifts and values.
    std::array<ByteView, 4> sections() const {
        ByteReader in(plain);
        in.take(sizeof(uint8_t) + sizeof(uint16_t) + chunk->palette().size_bytes());
        const std::array sizes{in.read<uint16_t>(), in.read<uint16_t>(), in.read<uint16_t>()};
        in.take(chunk_size + sizes[0]);
        return {ByteView(plain).first(plain.size() - in.rest().size()), in.take(sizes[1]), in.take(sizes[2]),
                in.rest()};
    }

    ChunkPtr chunk;
    Bytes encoded;
    Bytes plain;
};

using CodecSamples = std::vector<CodecSample>;

// Uniform chunks are left out: they cost next to nothing, and would only flatter the means.
Result<> add_samples(uint64_t seed, CodecSamples& samples) {
    const Result<GeneratorPtr> generator = load_generator(seed);
    FARVOX_TRY(generator);
    for (const ChunkPtr& chunk : chunks_around_spawn(**generator)) {
        if (!chunk->is_uniform()) {
            samples.emplace_back(chunk);
        }
    }
    return {};
}

template <typename Measure>
double mean_of(const CodecSamples& samples, Measure measure) {
    double sum = 0;
    for (const CodecSample& sample : samples) {
        sum += static_cast<double>(measure(sample));
    }
    return sum / static_cast<double>(samples.size());
}

// The median of five, for each chunk.
template <typename Step>
double step_microseconds(const CodecSamples& samples, Step step) {
    std::vector<double> seconds(5);
    std::ranges::generate(seconds, [&] { return cpu_seconds([&] { std::ranges::for_each(samples, step); }); });
    return median(seconds) * 1e6 / static_cast<double>(samples.size());
}

Result<> time_steps(const CodecSamples& samples, Report& report) {
    const auto cells = std::make_unique<Cells>();
    Bytes plain;
    for (const CodecSample& sample : samples) {
        const Result<Chunk> decoded = decode_chunk(sample.encoded, limits::block_states);
        FARVOX_TRY(decoded);
        decoded->unpack(*cells);
        const auto [shapes, gaps, shifts, values] = sample.sections();
        if (Chunk::from_cells(*cells) != *sample.chunk || compress({shapes, gaps, shifts, values}) != sample.encoded) {
            return fail("a chunk does not survive being encoded, decoded, unpacked and packed");
        }
    }

    const double slab_bytes = mean_of(samples, [](const CodecSample& sample) { return sample.chunk->memory_bytes(); });
    const double plain_bytes = mean_of(samples, [](const CodecSample& sample) { return sample.plain.size(); });
    const double encoded_bytes = mean_of(samples, [](const CodecSample& sample) { return sample.encoded.size(); });
    const double bytes_per_second = copied_bytes_per_second();
    report.add("chunks", static_cast<double>(samples.size()));
    report.add("slab_bytes", slab_bytes);
    report.add("plain_bytes", plain_bytes);
    report.add("encoded_bytes", encoded_bytes);
    report.add("copy_gb_per_s", bytes_per_second / 1e9);

    // A step cannot be quicker than copying the larger of its input and output.
    const auto add_step = [&](const std::string& name, double bytes, double microseconds) {
        report.add(name + "_us", microseconds);
        report.add(name + "_limit_us", bytes / bytes_per_second * 1e6);
    };
    const auto time = [&](auto step) { return step_microseconds(samples, step); };

    // The generator packs cells that it has just written, so they are unpacked just before.
    const double unpack = time([&](const CodecSample& sample) { sample.chunk->unpack(*cells); });
    add_step("unpack", sizeof(Cells), unpack);
    add_step("pack", sizeof(Cells), time([&](const CodecSample& sample) {
                                        sample.chunk->unpack(*cells);
                                        Chunk::from_cells(*cells);
                                    }) - unpack);
    add_step("encode", slab_bytes, time([](const CodecSample& sample) { encode_chunk(*sample.chunk); }));
    add_step("compress", plain_bytes, time([](const CodecSample& sample) {
                 const auto [shapes, gaps, shifts, values] = sample.sections();
                 compress({shapes, gaps, shifts, values});
             }));
    add_step("decode", slab_bytes, time([](const CodecSample& sample) {
                 FARVOX_ASSERT(decode_chunk(sample.encoded, limits::block_states));
             }));
    add_step("decompress", plain_bytes, time([&](const CodecSample& sample) {
                 FARVOX_ASSERT(decompress(sample.encoded, max_encoded_chunk_bytes, plain));
             }));
    return {};
}

Result<Bytes> train_dictionary(const CodecSamples& samples) {
    Bytes all;
    std::vector<size_t> sizes;
    for (const CodecSample& sample : samples) {
        all.insert(all.end(), sample.plain.begin(), sample.plain.end());
        sizes.push_back(sample.plain.size());
    }
    Bytes dictionary(dictionary_bytes);
    const size_t size = ZDICT_trainFromBuffer(dictionary.data(), dictionary.size(), all.data(), sizes.data(),
                                              static_cast<unsigned>(sizes.size()));
    if (ZDICT_isError(size) != 0) {
        return fail("no dictionary could be trained: {}", ZDICT_getErrorName(size));
    }
    dictionary.resize(size);
    return dictionary;
}

// Another way of compressing the same bytes, in frames with the same size and checksum fields.
class ZstdTrial {
public:
    ZstdTrial(int level, ByteView dictionary, bool by_section) : dictionary_(dictionary), by_section_(by_section) {
        ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_compressionLevel, level);
        ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_checksumFlag, 1);
        ZSTD_CCtx_setParameter(compressor_.get(), ZSTD_c_dictIDFlag, 0);
        ZSTD_CCtx_loadDictionary(compressor_.get(), dictionary.data(), dictionary.size());
    }

    Result<> run(const std::string& name, const CodecSamples& samples, Report& report) {
        const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> decompressor(ZSTD_createDCtx(), &ZSTD_freeDCtx);
        ZSTD_DCtx_loadDictionary(decompressor.get(), dictionary_.data(), dictionary_.size());

        double bytes = 0;
        for (const CodecSample& sample : samples) {
            const size_t size = squeeze(sample);
            Bytes plain(sample.plain.size());
            const size_t read =
                ZSTD_decompressDCtx(decompressor.get(), plain.data(), plain.size(), frame_.data(), size);
            if (read != plain.size() || plain != sample.plain) {
                return fail("{} does not give back what it was given", name);
            }
            bytes += static_cast<double>(size);
        }
        report.add(name + "_bytes", bytes / static_cast<double>(samples.size()));
        report.add(name + "_us", step_microseconds(samples, [&](const CodecSample& sample) { squeeze(sample); }));
        return {};
    }

private:
    // As in compress(), only a section of some size gets its own block.
    size_t squeeze(const CodecSample& sample) {
        constexpr size_t least_block_bytes = 256;
        size_t remaining = sample.plain.size();
        ZSTD_CCtx_setPledgedSrcSize(compressor_.get(), remaining);
        ZSTD_outBuffer out{frame_.data(), frame_.size(), 0};
        for (const ByteView section : sample.sections()) {
            remaining -= section.size();
            const bool own_block = by_section_ && std::min(section.size(), remaining) >= least_block_bytes;
            ZSTD_inBuffer in{section.data(), section.size(), 0};
            ZSTD_compressStream2(compressor_.get(), &out, &in,
                                 remaining == 0 ? ZSTD_e_end : (own_block ? ZSTD_e_flush : ZSTD_e_continue));
        }
        return out.pos;
    }

    ByteView dictionary_;
    bool by_section_;
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> compressor_{ZSTD_createCCtx(), &ZSTD_freeCCtx};
    Bytes frame_ = Bytes(max_encoded_chunk_bytes);
};

} // namespace

Result<Report> bench_codec(const BenchOptions& options) {
    CodecSamples samples;
    CodecSamples training;
    FARVOX_TRY(add_samples(options.seed, samples));
    for (uint64_t n = 1; n <= training_seeds; ++n) {
        FARVOX_TRY(add_samples(options.seed + n, training));
    }
    const Result<Bytes> dictionary = train_dictionary(training);
    FARVOX_TRY(dictionary);

    Report report;
    FARVOX_TRY(time_steps(samples, report));
    for (const int level : {1, 3, 9}) {
        const std::string name = fmt::format("level_{}", level);
        FARVOX_TRY(ZstdTrial(level, {}, true).run(name, samples, report));
        FARVOX_TRY(ZstdTrial(level, *dictionary, true).run(name + "_dictionary", samples, report));
        FARVOX_TRY(ZstdTrial(level, *dictionary, false).run(name + "_dictionary_one_block", samples, report));
    }
    return report;
}

} // namespace farvox
