#include "protocol/wire/asset_list.hpp"

#include "protocol/wire/asset_conversions.hpp"

namespace farvox {

using namespace wire;

Bytes encode_asset_list(std::span<const AssetEntry> entries) {
    Builder builder;
    const auto write_entry = [&](const AssetEntry& entry) {
        const auto name = builder.CreateString(entry.name);
        return fb::CreateAssetEntry(builder, static_cast<fb::AssetKind>(entry.kind), name,
                                    write_asset_id(builder, entry.id));
    };
    builder.Finish(fb::CreateAssetList(builder, write_tables(builder, entries, write_entry)));
    const ByteView bytes = bytes_in(builder);
    return {bytes.begin(), bytes.end()};
}

Result<std::vector<AssetEntry>> decode_asset_list(ByteView bytes) {
    const auto* root = verified<fb::AssetList>(bytes);
    if (root == nullptr) {
        return fail("the list of assets does not follow the schema");
    }
    Checker check;
    return check.finish(check.list(root->assets(), limits::listed_assets, [&](const fb::AssetEntry& entry) {
        return AssetEntry{static_cast<AssetKind>(entry.kind()), check.name(entry.name()),
                          read_asset_id(*entry.content(), check)};
    }));
}

} // namespace farvox
