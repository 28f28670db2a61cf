#include "server/store/world/block_data.hpp"

#include "common/base/byte_io.hpp"

namespace farvox::server {

std::optional<BlockData> BlockData::of(Fields fields) {
    std::erase_if(fields, [](const auto& field) { return field.second.empty(); });
    if (fields.empty()) {
        return std::nullopt;
    }
    if (const auto& [name, value] = *fields.begin();
        fields.size() == 1 && (name == text_field || name == items_field)) {
        return BlockData{name == text_field ? BlockDataKind::text : BlockDataKind::items, std::string(value)};
    }
    Bytes packed;
    for (const auto& [name, value] : fields) {
        for (const std::string_view part : {name, value}) {
            append(packed, static_cast<uint32_t>(part.size()));
            packed.insert(packed.end(), part.begin(), part.end());
        }
    }
    return BlockData{BlockDataKind::fields, std::string(text_of(packed))};
}

std::string_view BlockData::field(std::string_view name) const {
    if (kind == BlockDataKind::text || kind == BlockDataKind::items) {
        return name == (kind == BlockDataKind::text ? text_field : items_field) ? bytes : std::string_view();
    }
    return fields()[name];
}

BlockData::Fields BlockData::fields() const {
    if (kind == BlockDataKind::text || kind == BlockDataKind::items) {
        return {{kind == BlockDataKind::text ? text_field : items_field, bytes}};
    }
    Fields found;
    for (ByteReader in(bytes_of(bytes)); kind == BlockDataKind::fields && !in.rest().empty() && !in.overran();) {
        const std::string_view name = text_of(in.take(in.read<uint32_t>()));
        found[name] = text_of(in.take(in.read<uint32_t>()));
    }
    return found;
}

std::optional<BlockData> with_field(const BlockData* data, std::string_view name, std::string_view value) {
    BlockData::Fields fields = data != nullptr ? data->fields() : BlockData::Fields();
    fields[name] = value;
    return BlockData::of(std::move(fields));
}

} // namespace farvox::server
