#include "common/formats/nbt.hpp"

#include <limits>

namespace farvox {
namespace {

// In bytes, and 0 for what is not a number.
constexpr size_t width_of_number(NbtType type) {
    constexpr std::array<size_t, 7> widths{0, 1, 2, 4, 8, 4, 8};
    return type <= NbtType::float64 ? widths[static_cast<size_t>(type)] : 0;
}

constexpr NbtType element_of_array(NbtType type) {
    switch (type) {
    case NbtType::int8_array:
        return NbtType::int8;
    case NbtType::int32_array:
        return NbtType::int32;
    case NbtType::int64_array:
        return NbtType::int64;
    default:
        return NbtType::end;
    }
}

std::optional<int64_t> load_integer(NbtType type, const uint8_t* bytes) {
    switch (type) {
    case NbtType::int8:
        return load_big<int8_t>(bytes);
    case NbtType::int16:
        return load_big<int16_t>(bytes);
    case NbtType::int32:
        return load_big<int32_t>(bytes);
    case NbtType::int64:
        return load_big<int64_t>(bytes);
    default:
        return std::nullopt;
    }
}

// Each function gives false at the first fault, and leaves what it was in error().
class NbtIndexer {
public:
    NbtIndexer(ByteView bytes, size_t max_tags, std::vector<NbtEntry>& entries)
        : bytes_(bytes), max_tags_(max_tags), entries_(entries) {}

    bool add_named(NbtType type, size_t depth) {
        uint16_t name_bytes = 0;
        return read(name_bytes) && skip(name_bytes) && add(type, name_bytes, depth);
    }

    bool read_type(NbtType& type) {
        uint8_t number = 0;
        if (!read(number)) {
            return false;
        }
        type = static_cast<NbtType>(number);
        return type <= NbtType::int64_array || refuse(Fault::unknown_type);
    }

    Error error() const {
        switch (fault_) {
        case Fault::cut_short:
            return fail(ErrorCode::damaged, "it is cut short: its NBT ends inside a tag");
        case Fault::unknown_type:
            return fail(ErrorCode::damaged, "it is damaged: its NBT has a tag of no known type at byte {}", at_ - 1);
        case Fault::too_deep:
            return fail(ErrorCode::bad_input, "its NBT nests deeper than the limit of {}", limits::nbt_depth);
        default:
            return fail(ErrorCode::bad_input, "its NBT has more tags than the limit of {}", max_tags_);
        }
    }

private:
    enum class Fault : uint8_t { cut_short, unknown_type, too_deep, too_many };

    bool refuse(Fault fault) {
        fault_ = fault;
        return false;
    }

    bool skip(size_t count) {
        if (count > bytes_.size() - at_) {
            return refuse(Fault::cut_short);
        }
        at_ += count;
        return true;
    }

    template <std::integral T>
    bool read(T& value) {
        if (!skip(sizeof(T))) {
            return false;
        }
        value = load_big<T>(bytes_.data() + at_ - sizeof(T));
        return true;
    }

    bool add(NbtType type, uint16_t name_bytes, size_t depth) {
        const size_t index = entries_.size();
        if (index == max_tags_) {
            return refuse(Fault::too_many);
        }
        entries_.push_back({static_cast<uint32_t>(at_), 1, name_bytes, type});
        if (type != NbtType::list && type != NbtType::compound) {
            return skip_flat(type);
        }
        if (depth == limits::nbt_depth) {
            return refuse(Fault::too_deep);
        }
        const bool is_whole = type == NbtType::list ? add_elements(depth + 1) : add_members(depth + 1);
        entries_[index].extent = static_cast<uint32_t>(entries_.size() - index);
        return is_whole;
    }

    bool skip_flat(NbtType type) {
        if (type == NbtType::string) {
            uint16_t length = 0;
            return read(length) && skip(length);
        }
        if (const size_t width = width_of_number(type); width != 0) {
            return skip(width);
        }
        uint32_t count = 0;
        return read(count) && skip(count * width_of_number(element_of_array(type)));
    }

    bool add_members(size_t depth) {
        for (NbtType type{}; read_type(type);) {
            if (type == NbtType::end) {
                return true;
            }
            if (!add_named(type, depth)) {
                return false;
            }
        }
        return false;
    }

    bool add_elements(size_t depth) {
        NbtType type{};
        uint32_t count = 0;
        if (!read_type(type) || !read(count)) {
            return false;
        }
        if (type <= NbtType::float64) {
            return skip(count * width_of_number(type));
        }
        if (count > bytes_.size() - at_) {
            return refuse(Fault::cut_short);
        }
        if (count > max_tags_ - entries_.size()) {
            return refuse(Fault::too_many);
        }
        for (uint32_t element = 0; element < count; ++element) {
            if (!add(type, 0, depth)) {
                return false;
            }
        }
        return true;
    }

    ByteView bytes_;
    size_t max_tags_;
    std::vector<NbtEntry>& entries_;
    size_t at_ = 0;
    Fault fault_ = Fault::cut_short;
};

constexpr size_t list_head_bytes = 5; // the elements' type, and their count

// Java writes a character beyond 16 bits as two surrogates, each in three bytes. `first` is 0xA0 or 0xB0.
std::optional<char32_t> surrogate_bits(std::string_view text, uint8_t first) {
    const ByteView bytes = bytes_of(text);
    if (bytes.size() < 3 || bytes[0] != 0xED || (bytes[1] & 0xF0U) != first) {
        return std::nullopt;
    }
    return (bytes[1] & 0x0FU) << 6U | (bytes[2] & 0x3FU);
}

} // namespace

std::optional<int64_t> Nbt::integer() const {
    return load_integer(type(), payload());
}

std::string Nbt::utf8() const {
    std::string result;
    for (std::string_view rest = text(); !rest.empty();) {
        const std::optional<char32_t> high = surrogate_bits(rest, 0xA0);
        const std::optional<char32_t> low = high ? surrogate_bits(rest.substr(3), 0xB0) : std::nullopt;
        if (!low) {
            result += rest.front();
            rest.remove_prefix(1);
            continue;
        }
        const char32_t character = 0x10000 + (*high << 10U | *low);
        result += static_cast<char>(0xF0U | character >> 18U);
        for (const unsigned shift : {12U, 6U, 0U}) {
            result += static_cast<char>(0x80U | (character >> shift & 0x3FU));
        }
        rest.remove_prefix(6);
    }
    return result;
}

size_t Nbt::size() const {
    if (type() == NbtType::list) {
        return static_cast<NbtType>(*payload()) == NbtType::end ? 0 : load_big<uint32_t>(payload() + 1);
    }
    return element_of_array(type()) == NbtType::end ? 0 : load_big<uint32_t>(payload());
}

std::optional<int64_t> Nbt::integer_at(size_t index) const {
    if (index >= size()) {
        return std::nullopt;
    }
    const bool is_list = type() == NbtType::list;
    const NbtType element = is_list ? static_cast<NbtType>(*payload()) : element_of_array(type());
    const size_t head_bytes = is_list ? list_head_bytes : sizeof(uint32_t);
    return load_integer(element, payload() + head_bytes + index * width_of_number(element));
}

Result<Nbt> NbtDocument::parse(ByteView bytes, size_t max_tags) {
    entries_.clear();
    if (bytes.size() > std::numeric_limits<uint32_t>::max()) {
        return fail(ErrorCode::bad_input, "its NBT is larger than 4 GiB");
    }
    if (!bytes.empty() && static_cast<NbtType>(bytes.front()) != NbtType::compound) {
        return fail(ErrorCode::bad_input, "it is not NBT, which starts with a compound");
    }
    NbtIndexer indexer(bytes, max_tags, entries_);
    if (NbtType type{}; !indexer.read_type(type) || !indexer.add_named(type, 0)) {
        return indexer.error();
    }
    return Nbt(bytes.data(), entries_.data());
}

} // namespace farvox
