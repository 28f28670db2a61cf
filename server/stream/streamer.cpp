#include "server/stream/streamer.hpp"

#include "protocol/net/turns.hpp"

namespace farvox::server {
namespace {

// More edits than this take more bytes than a usual chunk does.
constexpr size_t most_edits_as_delta = 512;

static_assert(most_edits_as_delta <= limits::edits_per_message);

} // namespace

Streamer::Streamer(const ColumnSource& source, World& world, ServerLink& link, Jobs& jobs,
                   std::span<const Asset> assets)
    : world_(world), link_(link), supply_(source, world, jobs), assets_(assets) {
    world.add_listener(*this);
    link.set_before_send([this](PeerId peer) {
        if (const auto found = viewers_.find(peer); found != viewers_.end()) {
            found->second.catch_up();
        }
    });
}

Streamer::~Streamer() {
    link_.set_before_send({});
}

Viewer& Streamer::add(PeerId peer, const View& view, ViewerAbilities abilities) {
    const StreamParts parts{link_, world_, supply_, holders_, changes_, assets_, busy_, wanted_};
    return viewers_.try_emplace(peer, parts, peer, view, abilities).first->second;
}

void Streamer::pump(TimePoint now) {
    now_ = now;
    refresh(supply_.take_refined());
    std::erase_if(busy_, [&](Viewer* viewer) { return !viewer->pump(now); });
    if (viewers_.size() <= most_players_without_crowd) {
        for (auto& [peer, viewer] : viewers_) {
            viewer.hurry_changes(now);
        }
    }
}

std::vector<ColumnKey> Streamer::tidy(TimePoint now) {
    for (auto& [peer, viewer] : viewers_) {
        viewer.catch_up();
    }
    changes_.clear();

    std::vector<ColumnKey> changed = world_.stamps().publish(world_.saved_commit());
    refresh(supply_.invalidate(changed));
    supply_.tidy(now, [this](ColumnKey key) { return !holders_.of(key).empty(); });
    return changed;
}

void Streamer::change_content(std::span<const Asset> assets, message::NewContent news, bool changes_blocks) {
    assets_ = AssetShelf(assets);
    news.assets = assets_.list();
    const SharedBytes encoded = share(encode_message(std::move(news)));
    for (auto& [peer, viewer] : viewers_) {
        viewer.tell_new_content(encoded, changes_blocks);
    }
}

void Streamer::resend_terrain() {
    supply_.forget_all();
    for (auto& [peer, viewer] : viewers_) {
        viewer.owe_all();
    }
}

void Streamer::refresh(std::span<const ColumnKey> far_columns) {
    for (const ColumnKey key : far_columns) {
        for (Viewer* viewer : holders_.of(key)) {
            viewer->refresh(key);
        }
    }
}

void Streamer::blocks_edited(const BlocksEdited& edit) {
    const ChunkChange& changed = edit.changed;
    const ColumnKey column = changed.chunk.column();
    const std::span<Viewer* const> viewers = holders_.of(column);
    if (viewers.empty()) {
        return;
    }

    const bool send_chunk = changed.edits.size() > most_edits_as_delta;
    if (!send_chunk && changed.floor == edit.floor_before) {
        const ChangeLog::Place place = changes_.add(changed);
        for (Viewer* viewer : viewers) {
            viewer->fall_behind(column, place);
        }
        return;
    }

    const Bytes encoded = encode_message(message::BlocksChanged{
        changed.chunk, send_chunk ? std::vector<CellEdit>() : changed.edits, changed.sky, changed.floor});
    for (Viewer* viewer : viewers) {
        viewer->tell({changed, edit.floor_before, encoded, send_chunk}, now_);
    }
}

// The stand-in went out under the stamp that the mended chunk may well have again.
void Streamer::chunk_mended(ChunkKey key) {
    supply_.forget({key.column()});
    supply_.forget({key.column(), key.y});
    for (auto& [peer, viewer] : viewers_) {
        viewer.owe({key.column()});
    }
}

void Streamer::data_edited(const DataEdited& edit) {
    const std::string_view text = field_of(edit.after, text_field);
    if (text.empty() && field_of(edit.before, text_field).empty()) {
        return;
    }
    const Sign sign{edit.pos, std::string(text)};
    const Bytes encoded = encode_message(message::Signs{{sign}});
    const bool is_crowded = world_.find(column_of(edit.pos))->data.is_crowded();
    for (Viewer* viewer : holders_.of(column_of(edit.pos))) {
        viewer->tell(sign, is_crowded, encoded);
    }
}

} // namespace farvox::server
