#include "common/formats/deflate.hpp"

#include "common/base/limits.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace farvox {
namespace {

// zlib takes the wrapper as a number added to the size of the window.
constexpr int gzip_window = MAX_WBITS + 16;
constexpr int any_wrapper_window = MAX_WBITS + 32;
constexpr int deflate_memory_level = 8;
constexpr size_t first_inflate_bytes = 64 * limits::kib;

uInt zlib_count(size_t count) {
    return static_cast<uInt>(std::min<size_t>(count, std::numeric_limits<uInt>::max()));
}

bool is_gzip(ByteView bytes) {
    return text_of(bytes).starts_with("\x1F\x8B");
}

} // namespace

void Inflater::EndStream::operator()(z_stream_s* stream) const {
    inflateEnd(stream);
    delete stream;
}

void Inflater::FreeBuffer::operator()(uint8_t* buffer) const {
    std::free(buffer);
}

Inflater::Inflater() : stream_(new z_stream{}) {
    const int status = inflateInit2(stream_.get(), any_wrapper_window);
    FARVOX_ASSERT(status == Z_OK);
}

bool Inflater::grow(size_t capacity) {
    uint8_t* const old = buffer_.release();
    auto* const grown = static_cast<uint8_t*>(std::realloc(old, capacity));
    if (grown == nullptr) {
        buffer_.reset(old);
        return false;
    }
    buffer_.reset(grown);
    capacity_ = capacity;
    return true;
}

Result<Inflated> Inflater::inflate(ByteView packed, size_t max_bytes) {
    z_stream& stream = *stream_;
    inflateReset(&stream);
    stream.next_in = packed.data();
    stream.avail_in = zlib_count(packed.size());
    const size_t enough = max_bytes + 1; // to tell a stream that is too long
    for (size_t size = 0;;) {
        if (size == capacity_ && !grow(std::min(std::max(2 * size, first_inflate_bytes), enough))) {
            return fail("there is not enough memory to unpack it");
        }
        stream.next_out = buffer_.get() + size;
        stream.avail_out = zlib_count(std::min(capacity_, enough) - size);
        const int status = ::inflate(&stream, Z_FINISH);
        size = static_cast<size_t>(stream.next_out - buffer_.get());
        if (size > max_bytes) {
            return fail(ErrorCode::bad_input, "it unpacks to more than the limit of {} bytes", max_bytes);
        }
        if (status == Z_STREAM_END && is_gzip(packed) && is_gzip({stream.next_in, stream.avail_in})) {
            inflateReset(&stream); // a gzip file may be several members in a row
            continue;
        }
        if (status == Z_MEM_ERROR) {
            return fail("there is not enough memory to unpack it");
        }
        if (status == Z_STREAM_END) {
            return Inflated{{buffer_.get(), size}, static_cast<size_t>(stream.next_in - packed.data())};
        }
        if (status != Z_OK && status != Z_BUF_ERROR) {
            return fail(ErrorCode::damaged, "it is damaged: its compressed data has a fault ({})",
                        stream.msg != nullptr ? stream.msg : zError(status));
        }
        if (stream.avail_out != 0) {
            return fail(ErrorCode::damaged, "it is cut short: its compressed data has no end");
        }
    }
}

Bytes deflate_bytes(ByteView bytes, DeflateWrapper wrapper) {
    z_stream stream{};
    const int window = wrapper == DeflateWrapper::gzip ? gzip_window : MAX_WBITS;
    const int started =
        deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window, deflate_memory_level, Z_DEFAULT_STRATEGY);
    FARVOX_ASSERT(started == Z_OK && zlib_count(bytes.size()) == bytes.size());
    stream.next_in = bytes.data();
    stream.avail_in = zlib_count(bytes.size());
    Bytes packed;
    for (int status = Z_OK; status != Z_STREAM_END;) {
        const size_t size = packed.size();
        packed.resize(size + first_inflate_bytes);
        stream.next_out = packed.data() + size;
        stream.avail_out = zlib_count(first_inflate_bytes);
        status = deflate(&stream, Z_FINISH);
        FARVOX_ASSERT(status == Z_OK || status == Z_BUF_ERROR || status == Z_STREAM_END);
        packed.resize(packed.size() - stream.avail_out);
    }
    deflateEnd(&stream);
    return packed;
}

} // namespace farvox
