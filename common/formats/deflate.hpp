// zlib and gzip streams.
#pragma once

#include "common/base/bytes.hpp"
#include "common/base/result.hpp"

struct z_stream_s;

namespace farvox {

struct Inflated {
    ByteView bytes;          // good until the Inflater's next call
    size_t packed_bytes = 0; // how long the stream was, for formats that do not say
};

// Keeps zlib's state and its buffer from one stream to the next.
class Inflater {
public:
    Inflater();

    // Takes either wrapper. Fails on a stream that is damaged or cut short, and as soon as it passes `max_bytes`.
    Result<Inflated> inflate(ByteView packed, size_t max_bytes);

private:
    struct EndStream {
        void operator()(z_stream_s* stream) const;
    };
    struct FreeBuffer {
        void operator()(uint8_t* buffer) const;
    };

    bool grow(size_t capacity);

    std::unique_ptr<z_stream_s, EndStream> stream_;
    std::unique_ptr<uint8_t, FreeBuffer> buffer_; // from realloc, which grows a large one without copying or clearing
    size_t capacity_ = 0;
};

enum class DeflateWrapper : bool { zlib, gzip };

// Equal bytes give equal streams: a gzip header gets no time.
Bytes deflate_bytes(ByteView bytes, DeflateWrapper wrapper);

} // namespace farvox
