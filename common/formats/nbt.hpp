// Reads Minecraft Java's NBT in place.
//
// One pass checks the bytes and notes where each tag lies, in a flat index whose memory the next document reuses. After
// that nothing can fail: a tag that is missing or of another type reads as empty, so `root["a"]["b"].integer()` is
// safe.
#pragma once

#include "common/base/result.hpp"
#include "common/formats/big_endian.hpp"
#include "common/formats/limits.hpp"

#include <optional>

namespace farvox {

enum class NbtType : uint8_t {
    end, // also that of a missing tag
    int8,
    int16,
    int32,
    int64,
    float32,
    float64,
    int8_array,
    string,
    list,
    compound,
    int32_array,
    int64_array,
};

// A tag's entry in the index is followed by those of all that it holds. The numbers in a list have none.
struct NbtEntry {
    uint32_t payload = 0; // its offset in the bytes, where the name ends
    uint32_t extent = 1;  // in entries, with its own
    uint16_t name_bytes = 0;
    NbtType type = NbtType::end;
};

// A view of one tag, which is good while its document and the bytes stay as they are.
class Nbt {
public:
    class Iterator {
    public:
        Iterator(const uint8_t* bytes, const NbtEntry* entry) : bytes_(bytes), entry_(entry) {}

        Nbt operator*() const { return {bytes_, entry_}; }
        Iterator& operator++() {
            entry_ += entry_->extent;
            return *this;
        }
        bool operator==(const Iterator&) const = default;

    private:
        const uint8_t* bytes_;
        const NbtEntry* entry_;
    };

    Nbt() = default;
    Nbt(const uint8_t* bytes, const NbtEntry* entry) : bytes_(bytes), entry_(entry) {}

    explicit operator bool() const { return entry_->type != NbtType::end; }
    NbtType type() const { return entry_->type; }
    std::string_view name() const { return text_of({payload() - entry_->name_bytes, entry_->name_bytes}); }

    // The members of a compound, or the elements of a list of anything but numbers.
    Iterator begin() const { return {bytes_, entry_ + 1}; }
    Iterator end() const { return {bytes_, entry_ + entry_->extent}; }

    // Takes a step for each member before it, however much those hold.
    Nbt operator[](std::string_view member) const {
        if (type() == NbtType::compound) {
            for (const Nbt tag : *this) {
                if (tag.name() == member) {
                    return tag;
                }
            }
        }
        return {};
    }

    // This tag, or `other` if it is missing: for what has changed its name.
    Nbt or_else(Nbt other) const { return *this ? *this : other; }

    // Of a whole number of any width.
    std::optional<int64_t> integer() const;
    int64_t integer_or(int64_t otherwise) const { return integer().value_or(otherwise); }

    // As it is stored, in Java's variant of UTF-8, which serves for identifiers. For people's words see utf8().
    std::string_view text() const {
        return type() == NbtType::string ? text_of({payload() + 2, load_big<uint16_t>(payload())}) : "";
    }
    std::string utf8() const;

    // The count of a list's or an array's elements.
    size_t size() const;

    // An element of an array or a list of whole numbers.
    std::optional<int64_t> integer_at(size_t index) const;

    // The big-endian elements of an array, if it is of that type.
    ByteView int8s() const { return array(NbtType::int8_array, 1); }
    ByteView int32s() const { return array(NbtType::int32_array, 4); }
    ByteView int64s() const { return array(NbtType::int64_array, 8); }

    // Where its value starts in the document's bytes.
    size_t offset() const { return entry_->payload; }

private:
    static constexpr NbtEntry missing{};

    const uint8_t* payload() const { return bytes_ + entry_->payload; }

    ByteView array(NbtType wanted, size_t width) const {
        return type() == wanted ? ByteView(payload() + 4, load_big<uint32_t>(payload()) * width) : ByteView();
    }

    const uint8_t* bytes_ = nullptr;
    const NbtEntry* entry_ = &missing;
};

class NbtDocument {
public:
    // Gives the root, which is a compound. The bytes are unpacked already, and are not copied. Any after the root are
    // passed over. Views from an earlier call become invalid.
    Result<Nbt> parse(ByteView bytes, size_t max_tags = limits::nbt_tags);

private:
    std::vector<NbtEntry> entries_;
};

} // namespace farvox
