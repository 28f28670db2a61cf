#include "server/game/preview_feed.hpp"

#include "server/editing/task.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace farvox::server {
namespace {

constexpr double drawn_range_blocks = 256;
constexpr double resend_after_blocks = 48;

constexpr int cluster_shift = 7;
constexpr size_t marked_clusters = 12;
constexpr Rgb preview_colour{255, 190, 72};

constexpr std::string_view title_name = "staff:preview";

std::string marker_name(size_t number) {
    return fmt::format("{} {}", title_name, number);
}

double distance_between(BlockPos one, BlockPos other) {
    return glm::distance(corner_of(one), corner_of(other));
}

template <typename Cell, typename PosOf>
std::vector<Cell> nearest_of(const std::vector<Cell>& all, BlockPos centre, size_t most, PosOf pos_of) {
    const auto distance = [&](const Cell& cell) { return distance_between(std::invoke(pos_of, cell), centre); };
    std::vector<Cell> near;
    std::ranges::copy_if(all, std::back_inserter(near),
                         [&](const Cell& cell) { return distance(cell) < drawn_range_blocks; });
    if (near.size() > most) {
        std::ranges::nth_element(near, near.begin() + static_cast<ptrdiff_t>(most), {}, distance);
        near.resize(most);
    }
    return near;
}

} // namespace

void PreviewFeed::show(const Player& player, const std::string& title, ChangeSample sample, TimePoint now) {
    if (!player.shows_forms || (sample.blocks.empty() && sample.outlined.empty())) {
        hide(player);
        return;
    }
    HudElement hint{.name = std::string(title_name), .area = HudArea::left, .text = title, .colour = preview_colour};
    if (!sample.blocks.empty()) {
        hint.rows = {{"Green comes back"}, {"Red goes"}};
    }
    if (sample.is_partial) {
        hint.rows.push_back({"Too large to draw whole"});
    }
    hint.rows.push_back({"/rollback cancel hides it"});
    static_cast<void>(screens_.hud.set(&player, std::string(Overrides::by_staff), std::move(hint)));
    mark_clusters(player, sample);

    Viewer& viewer = viewers_[player.peer];
    viewer.sample = std::move(sample);
    viewer.until = now + std::chrono::seconds(limits::preview_s);
    send(player, viewer);
}

void PreviewFeed::hide(const Player& player) {
    const auto found = viewers_.find(player.peer);
    if (found == viewers_.end() || !found->second.until) {
        return;
    }
    found->second = {.pointed_at = found->second.pointed_at};
    send(player, found->second);
    screens_.hud.remove(&player, std::string(title_name));
    mark_clusters(player, {});
}

void PreviewFeed::point_at(const Player& player, std::optional<BlockPos> pos) {
    if (Viewer& viewer = viewers_[player.peer]; std::exchange(viewer.pointed_at, pos) != pos && player.shows_forms) {
        send(player, viewer);
    }
}

void PreviewFeed::tick(TimePoint now) {
    for (auto& [peer, viewer] : viewers_) {
        const Player& player = *players_.find(peer);
        const BlockPos feet = block_at(player.mover.body().position);
        if (viewer.until && (now >= *viewer.until || player.role < Role::moderator)) {
            hide(player);
        } else if (viewer.sent_from && distance_between(*viewer.sent_from, feet) > resend_after_blocks) {
            send(player, viewer);
        }
    }
}

void PreviewFeed::send(const Player& player, Viewer& viewer) {
    constexpr size_t other_boxes = 2;
    const ChangeSample& sample = viewer.sample;
    const BlockPos feet = block_at(player.mover.body().position);
    message::Preview preview{nearest_of(sample.blocks, feet, limits::preview_blocks, &BlockEdit::pos)};
    for (const BlockPos pos : nearest_of(sample.outlined, feet, limits::preview_boxes - other_boxes, std::identity())) {
        preview.boxes.push_back({pos, pos});
    }
    const bool is_whole = preview.blocks.size() + preview.boxes.size() == sample.blocks.size() + sample.outlined.size();
    viewer.sent_from = is_whole ? std::nullopt : std::optional(feet);
    if (sample.area) {
        preview.boxes.push_back(*sample.area);
    }
    if (viewer.pointed_at) {
        preview.boxes.push_back({*viewer.pointed_at, *viewer.pointed_at});
    }
    players_.send(player, Channel::world, preview);
}

// The largest ones, each at its highest cell.
void PreviewFeed::mark_clusters(const Player& player, const ChangeSample& sample) {
    struct Cluster {
        BlockPos top;
        int64_t cells = 0;
    };
    std::map<std::pair<int32_t, int32_t>, Cluster> by_square;
    const auto add = [&](BlockPos pos) {
        const BlockPos from = sample.blocks.empty() ? sample.outlined.front() : sample.blocks.front().pos;
        constexpr int32_t half = 1 << (cluster_shift - 1); // so that one small site is one cluster
        Cluster& cluster =
            by_square[{(pos.x - from.x + half) >> cluster_shift, (pos.z - from.z + half) >> cluster_shift}];
        cluster.top = cluster.cells++ == 0 || pos.y > cluster.top.y ? pos : cluster.top;
    };
    std::ranges::for_each(sample.blocks, add, &BlockEdit::pos);
    std::ranges::for_each(sample.outlined, add);

    std::vector<Cluster> clusters(by_square.size());
    std::ranges::transform(by_square, clusters.begin(), [](const auto& entry) { return entry.second; });
    std::ranges::stable_sort(clusters, std::greater(), &Cluster::cells);
    for (size_t number = 0; number < marked_clusters; ++number) {
        if (number >= clusters.size()) {
            screens_.markers.remove(&player, marker_name(number));
            continue;
        }
        const Marker marker{.name = marker_name(number),
                            .label = count_blocks(clusters[number].cells),
                            .position = feet_in(clusters[number].top.beside(Face::up)),
                            .colour = preview_colour,
                            .on_horizon = true};
        static_cast<void>(screens_.markers.set(&player, std::string(Overrides::by_staff), marker));
    }
}

} // namespace farvox::server
