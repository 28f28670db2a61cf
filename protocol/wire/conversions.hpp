// Between generated and plain types, for what both directions share. Private to this module.
#pragma once

#include "common/base/text.hpp"
#include "protocol/schema/types_generated.h"
#include "protocol/wire/client_messages.hpp"

#include <algorithm>

namespace farvox::wire {

namespace fb = farvox_schema::fb;

using Builder = flatbuffers::FlatBufferBuilder;

// Checks a verified message's contents as they are read. It keeps the first fault, so that readers need no branches.
class Checker {
public:
    bool require(bool condition, const char* fault) {
        fault_ = fault_ == nullptr && !condition ? fault : fault_;
        return condition;
    }

    // Many fields can share one string, so lengths are bounded before anything is copied.
    std::string text(const flatbuffers::String* text, size_t max_bytes) {
        return text != nullptr && require(text->size() <= max_bytes, "a text is too long") ? text->str() : "";
    }

    std::string name(const flatbuffers::String* wired) {
        std::string plain = text(wired, limits::asset_name_bytes);
        require(is_plain_text(plain), "a name holds control characters");
        return plain;
    }

    // The result takes over the memory of `spare`.
    template <typename Vector, typename Read,
              typename Item = std::invoke_result_t<Read, decltype(*std::declval<Vector>().Get(0))>>
    std::vector<Item> list(const Vector* items, size_t max_count, Read read, std::vector<Item> spare = {}) {
        spare.clear();
        if (require(items->size() <= max_count, "a list is too long")) {
            spare.reserve(items->size());
            for (const auto* item : *items) {
                spare.push_back(read(*item));
            }
        }
        return spare;
    }

    // The verifier lets a list of structs start at any multiple of 4.
    template <typename Struct, typename Read, typename Item = std::invoke_result_t<Read, const Struct&>>
    std::vector<Item> structs(const flatbuffers::Vector<const Struct*>* items, size_t max_count, Read read,
                              std::vector<Item> spare = {}) {
        const bool aligned = items->size() == 0 || reinterpret_cast<uintptr_t>(items->Data()) % alignof(Struct) == 0;
        return list(items, require(aligned, "a list is misaligned") ? max_count : 0, read, std::move(spare));
    }

    template <typename T>
    Result<T> finish(T value) const {
        if (fault_ != nullptr) {
            return fail("a message is malformed: {}", fault_);
        }
        return value;
    }

private:
    const char* fault_ = nullptr;
};

template <typename Root>
const Root* verified(ByteView bytes) {
    flatbuffers::Verifier verifier(bytes.data(), bytes.size());
    return bytes.size() >= sizeof(uint32_t) && verifier.VerifyBuffer<Root>(nullptr)
               ? flatbuffers::GetRoot<Root>(bytes.data())
               : nullptr;
}

inline ByteView bytes_in(const Builder& builder) {
    return {builder.GetBufferPointer(), builder.GetSize()};
}

// Cleared for each message, and keeps its memory.
inline Builder& fresh_builder() {
    thread_local Builder builder;
    builder.Clear();
    return builder;
}

inline flatbuffers::Offset<flatbuffers::String> write_if_any(Builder& builder, const std::string& text) {
    return text.empty() ? 0 : builder.CreateString(text);
}

template <typename Items, typename Convert>
auto write_structs(Builder& builder, const Items& items, Convert convert) {
    decltype(convert(*std::begin(items)))* first = nullptr;
    const auto offset = builder.CreateUninitializedVectorOfStructs(std::size(items), &first);
    std::ranges::transform(items, first, convert);
    return offset;
}

template <typename Items, typename Write>
auto write_tables(Builder& builder, const Items& items, Write write) {
    std::vector<decltype(write(*std::begin(items)))> offsets(std::size(items));
    std::ranges::transform(items, offsets.begin(), write);
    return builder.CreateVector(offsets);
}

inline fb::BlockPos to_wire(BlockPos pos) {
    return {pos.x, pos.y, pos.z};
}

inline BlockPos from_wire(const fb::BlockPos& pos) {
    return {pos.x(), pos.y(), pos.z()};
}

inline fb::Gaze to_wire(Gaze gaze) {
    return {gaze.yaw, gaze.pitch};
}

inline Gaze from_wire(const fb::Gaze& gaze) {
    return {gaze.yaw(), std::clamp<int16_t>(gaze.pitch(), -angle_quarter, angle_quarter)};
}

inline fb::Rgb to_wire(Rgb colour) {
    return {colour.r, colour.g, colour.b};
}

inline Rgb from_wire(const fb::Rgb& colour) {
    return {colour.r(), colour.g(), colour.b()};
}

inline fb::Outfit to_wire(const Outfit& outfit) {
    return {to_wire(outfit.skin), to_wire(outfit.hair), to_wire(outfit.shirt), to_wire(outfit.trousers)};
}

inline Outfit from_wire(const fb::Outfit& outfit) {
    return {from_wire(outfit.skin()), from_wire(outfit.hair()), from_wire(outfit.shirt()),
            from_wire(outfit.trousers())};
}

inline fb::ItemStack to_wire(const ItemStack& stack) {
    return {stack.item, stack.count};
}

inline ItemStack from_wire(const fb::ItemStack& stack) {
    return stack.item() == no_item || stack.count() == 0 ? ItemStack() : ItemStack{stack.item(), stack.count()};
}

inline Bytes read_voucher(const flatbuffers::Vector<uint8_t>* voucher, Checker& check) {
    const bool has_one =
        voucher != nullptr && check.require(voucher->size() <= limits::voucher_bytes, "a voucher is too long");
    return has_one ? Bytes(voucher->begin(), voucher->end()) : Bytes();
}

// A newer version may send a value that this one does not know.
template <typename Plain, typename Wired>
Plain known_or(Wired value, Plain fallback) {
    return value <= Wired::MAX ? static_cast<Plain>(value) : fallback;
}

inline fb::ViewSettings to_wire(const ViewSettings& view) {
    return {view.distance, view.detail, view.depth};
}

inline ViewSettings from_wire(const fb::ViewSettings& view, int32_t far_detail) {
    return ViewSettings{view.distance(), view.detail(), view.depth(), far_detail}.clamped(limits::max_view_blocks);
}

inline fb::PieceKey to_wire(const PieceKey& key) {
    return {key.column.x, key.column.z, static_cast<int16_t>(key.y), static_cast<uint8_t>(key.column.level)};
}

inline PieceKey read_key(const fb::PieceKey& wired, Checker& check) {
    const PieceKey key{{wired.level(), wired.x(), wired.z()}, wired.y()};
    const bool valid = key.is_column() ? key.column.level <= max_level && in_world(key.column.ancestor(max_level))
                                       : key.column.level == 0 && in_world(key.chunk());
    return check.require(valid, "a piece is outside the world") ? key : PieceKey{};
}

inline auto write_keys(Builder& builder, const std::vector<PieceKey>& keys) {
    return write_structs(builder, keys, [](const PieceKey& key) { return to_wire(key); });
}

inline std::vector<PieceKey> read_keys(const flatbuffers::Vector<const fb::PieceKey*>* keys, Checker& check) {
    return check.structs(keys, limits::keys_per_message, [&](const fb::PieceKey& key) { return read_key(key, check); });
}

} // namespace farvox::wire
