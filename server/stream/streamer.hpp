// Every player's stream, and the world's changes on their way to those who can see them.
#pragma once

#include "server/stream/viewer.hpp"

namespace farvox::server {

// Edits have reached the disk, and so the far levels.
struct FarChangeEvent {
    std::span<const ColumnKey> columns; // of every level from 1 up
};

class Streamer final : public WorldListener {
public:
    Streamer(const ColumnSource& source, World& world, ServerLink& link, Jobs& jobs, std::span<const Asset> assets);
    ~Streamer() override;

    Viewer& add(PeerId peer, const View& view, ViewerAbilities abilities);
    void remove(PeerId peer) { viewers_.erase(peer); }
    Viewer& viewer(PeerId peer) { return viewers_.at(peer); }

    // Call after each round of polling, since acknowledgements and finished jobs both let more out.
    void pump(TimePoint now);

    // About once a second: passes saved edits on to the far levels, and drops what is no longer wanted.
    // Gives the far columns whose stamps have changed.
    std::vector<ColumnKey> tidy(TimePoint now);

    // After a reload: offers these assets from now on, and tells every client of them and of `news`.
    void change_content(std::span<const Asset> assets, message::NewContent news, bool changes_blocks);

    // Makes and sends every piece anew.
    void resend_terrain();

    const AssetId& asset_list() const { return assets_.list(); }
    size_t cached_bytes() const { return supply_.bytes(); }

    void blocks_edited(const BlocksEdited& edit) override;
    void chunk_mended(ChunkKey key) override;
    void data_edited(const DataEdited& edit) override;

private:
    void refresh(std::span<const ColumnKey> far_columns);

    World& world_;
    ServerLink& link_;
    PieceSupply supply_;
    Holders holders_;
    ChangeLog changes_;
    AssetShelf assets_;
    std::vector<Viewer*> busy_;
    std::vector<ColumnKey> wanted_;
    std::unordered_map<PeerId, Viewer> viewers_;
    TimePoint now_;
};

} // namespace farvox::server
