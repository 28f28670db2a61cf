#include "protocol/net/bundle.hpp"

#include "common/base/byte_io.hpp"

namespace farvox {
namespace {

// A FlatBuffer opens with the offset of its root, which is never this.
constexpr uint32_t bundle_mark = 0xFFFFFFFF;

constexpr size_t message_alignment = 8;

// The first aligned place that leaves room for the message's size before it.
size_t message_start_after(size_t position) {
    return (position + sizeof(uint32_t) + message_alignment - 1) / message_alignment * message_alignment;
}

} // namespace

bool is_bundle(ByteView packet) {
    return ByteReader(packet).read<uint32_t>() == bundle_mark;
}

void BundleWriter::add(ByteView message) {
    if (count_++ == 0) {
        append(bytes_, bundle_mark);
    }
    bytes_.resize(message_start_after(bytes_.size()) - sizeof(uint32_t));
    append(bytes_, static_cast<uint32_t>(message.size()));
    bytes_.insert(bytes_.end(), message.begin(), message.end());
}

void BundleWriter::clear() {
    bytes_.clear();
    count_ = 0;
}

BundleReader::BundleReader(ByteView bundle) : bundle_(bundle), position_(sizeof(bundle_mark)) {}

std::optional<ByteView> BundleReader::next() {
    ByteReader in(bundle_);
    in.take(message_start_after(position_) - sizeof(uint32_t));
    const ByteView message = in.take(in.read<uint32_t>());
    position_ = bundle_.size() - (in.overran() ? 0 : in.rest().size());
    return in.overran() ? std::nullopt : std::optional(message);
}

} // namespace farvox
