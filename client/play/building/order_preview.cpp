#include "client/play/building/order_preview.hpp"

#include "client/play/building/limits.hpp"
#include "common/base/clock.hpp"
#include "common/sim/blocks/joins.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace farvox::client {
namespace {

constexpr int64_t most_cells_at_once = 4096; // without a worker
constexpr double least_preview_opacity = 0.52;
constexpr double most_preview_opacity = 0.8;
constexpr double breath_s = 1.8;
constexpr float hidden_preview_opacity = 0.22F;

using SubjectKind = PreviewSubject::Kind;

// The loaded columns under a box, as they were at one moment, for any thread.
class WorldSnapshot final : public BlockSource {
public:
    WorldSnapshot(MeshTablesPtr tables, const ColumnMap& columns, std::optional<Cuboid> box)
        : tables_(std::move(tables)) {
        for (const ChunkKey chunk : box ? box->chunks() : std::vector<ChunkKey>()) {
            if (const auto found = columns.find(chunk.column()); found != columns.end()) {
                columns_.insert(*found);
            }
        }
    }

    std::optional<StateId> block(BlockPos pos) const override { return block_in(columns_, pos); }
    const BlockRegistry& registry() const override { return tables_->registry(); }
    const MeshTables& tables() const { return *tables_; }

private:
    MeshTablesPtr tables_;
    ColumnMap columns_;
};

// Air, but for a few blocks.
class LooseBlocks final : public BlockSource {
public:
    LooseBlocks(const BlockRegistry& registry, std::span<const BlockEdit> blocks) : registry_(registry) {
        for (const BlockEdit& block : blocks) {
            blocks_.emplace(block.pos, block.state);
        }
    }

    std::optional<StateId> block(BlockPos pos) const override {
        const auto found = blocks_.find(pos);
        return found == blocks_.end() ? air : found->second;
    }

    const BlockRegistry& registry() const override { return registry_; }

private:
    const BlockRegistry& registry_;
    std::map<BlockPos, StateId> blocks_;
};

PreviewSubject figure_subject(Figure figure, const Mix& mix, const std::vector<StateId>& only, uint32_t seed) {
    if (mix.size() == 1 && only.empty()) {
        const glm::ivec3 to_origin = -vector_of(figure.bounds().low);
        figure.from = shifted(figure.from, to_origin);
        figure.to = shifted(figure.to, to_origin);
        seed = 0;
    }
    return {.figure = figure, .mix = mix, .only = only, .seed = seed};
}

// Nothing where the highlight of the box says it all.
std::optional<PreviewSubject> subject_of(const ToolOrder& order, const BlueprintPtr& clipboard) {
    if (const auto* fill = std::get_if<order::Fill>(&order)) {
        return figure_subject(fill->figure, fill->mix, fill->only, fill->seed);
    }
    if (const auto* hollow = std::get_if<order::Hollow>(&order)) {
        const Figure shell{.from = hollow->from, .to = hollow->to, .hollow = true};
        return hollow->mix.empty() ? PreviewSubject{.kind = SubjectKind::carving, .figure = shell}
                                   : figure_subject(shell, hollow->mix, {}, hollow->seed);
    }
    if (const auto* move = std::get_if<order::Move>(&order)) {
        return {{.kind = SubjectKind::world_box, .figure = {.from = move->from, .to = move->to}, .turn = move->turn}};
    }
    if (const auto* stack = std::get_if<order::Stack>(&order)) {
        return {{.kind = SubjectKind::world_box, .figure = {.from = stack->from, .to = stack->to}}};
    }
    if (const auto* paste = std::get_if<order::Paste>(&order)) {
        return {{.kind = SubjectKind::blueprint, .blueprint = clipboard, .turn = paste->turn}};
    }
    return std::nullopt;
}

bool is_carved(const Figure& shell, BlockPos pos, const BlockSource& world) {
    const auto is_closed = [&](Face side) { return world.state_at(pos.beside(side)).is_opaque_cube(); };
    return !shell.covers(pos) && world.block(pos).value_or(air) != air && std::ranges::all_of(all_faces, is_closed);
}

std::optional<StateId> figure_state(const PreviewSubject& subject, BlockPos pos, const BlockSource& world) {
    if (subject.kind == SubjectKind::carving) {
        return is_carved(subject.figure, pos, world) ? std::optional(air) : std::nullopt;
    }
    const auto is_replaced = [&] {
        const std::optional<StateId> there = world.block(pos);
        return there && std::ranges::binary_search(subject.only, *there);
    };
    const bool is_set = subject.figure.covers(pos) && (subject.only.empty() || is_replaced());
    return is_set ? std::optional(pick_from(subject.mix, pos, subject.seed)) : std::nullopt;
}

PreviewGrid grid_of(const PreviewSubject& subject, const WorldSnapshot& world) {
    if (subject.kind == SubjectKind::blueprint) {
        return grid_of(*subject.blueprint, subject.turn, world.tables());
    }
    const Cuboid box = subject.figure.bounds();
    const BoxTransform transform(box.size(), subject.turn, {});
    const auto source_of = [&](BlockPos cell) { return shifted(transform.source_of(cell), vector_of(box.low)); };
    PreviewGrid grid(world.tables(), vector_of(transform.target().size()));
    if (subject.kind != SubjectKind::world_box) {
        grid.fill([&](BlockPos cell) { return figure_state(subject, source_of(cell), world); });
        grid.join();
        return grid;
    }

    std::map<StateId, std::optional<StateId>> turned_states{{air, std::nullopt}};
    grid.fill([&](BlockPos cell) {
        const auto [entry, is_new] = turned_states.try_emplace(world.block(source_of(cell)).value_or(air));
        if (is_new) {
            entry->second = turned_with_box(entry->first, subject.turn, world.registry());
        }
        return entry->second;
    });
    return grid;
}

std::vector<BlockEdit> line_of(const PreviewSubject& subject, const BlockRegistry& blocks) {
    std::vector<BlockEdit> line;
    for (const BlockPos pos : cells_of_line(subject.figure.from, subject.figure.to)) {
        line.push_back({pos, pick_from(subject.mix, pos, subject.seed)});
    }
    const LooseBlocks alone(blocks, line);
    for (BlockEdit& block : line) {
        block.state = mended(
            alone, block.pos, [](BlockPos) { return true; }, Corners::form);
    }
    return line;
}

bool touches(const Cuboid& box, const ColumnChange& change) {
    const ColumnKey first = column_of(box.low);
    const ColumnKey last = column_of(box.high);
    const auto is_inside = [&](BlockPos pos) { return box.contains(pos); };
    return change.key.level == 0 && change.key.x >= first.x && change.key.x <= last.x && change.key.z >= first.z &&
           change.key.z <= last.z && (change.edited.empty() || std::ranges::any_of(change.edited, is_inside));
}

} // namespace

std::optional<Cuboid> target_of(const ToolOrder& order, const BlueprintPtr& clipboard) {
    if (const auto* fill = std::get_if<order::Fill>(&order)) {
        return fill->figure.bounds();
    }
    if (const auto* hollow = std::get_if<order::Hollow>(&order)) {
        return Cuboid::around(hollow->from, hollow->to);
    }
    if (const auto* move = std::get_if<order::Move>(&order)) {
        return BoxTransform(Cuboid::around(move->from, move->to).size(), move->turn, move->corner).target();
    }
    if (const auto* stack = std::get_if<order::Stack>(&order)) {
        return stack->target();
    }
    if (const auto* paste = std::get_if<order::Paste>(&order); paste != nullptr && clipboard) {
        return BoxTransform(clipboard->size, paste->turn, paste->corner).target();
    }
    return std::nullopt;
}

void OrderPreview::update(const ToolOrder* order, const BlueprintPtr& clipboard, const ColumnMap& columns,
                          std::span<const ColumnChange> changes) {
    if (std::optional<Made> made = job_.take()) {
        shown_ = std::move(*made);
    }
    corners_.clear();
    is_current_ = is_partial_ = false;
    const std::optional<PreviewSubject> wanted = order != nullptr ? subject_of(*order, clipboard) : std::nullopt;
    const std::optional<Cuboid> target = order != nullptr ? target_of(*order, clipboard) : std::nullopt;
    if (!wanted || !target) {
        shown_ = {};
        is_stale_ = true;
        return;
    }

    const auto is_under_it = [&](const ColumnChange& change) { return touches(wanted->figure.bounds(), change); };
    is_stale_ = is_stale_ || (wanted->reads_world() && std::ranges::any_of(changes, is_under_it));
    if ((is_stale_ || shown_.subject != *wanted) && !job_.is_running()) {
        make(*wanted, *target, columns);
    }
    is_current_ = shown_.mesh && shown_.subject == *wanted;

    // While a mix is being dealt anew for another place, the last one stands in.
    const bool looks_alike = shown_.mesh && shown_.subject.kind == SubjectKind::figure && !wanted->reads_world() &&
                             shown_.subject.mix == wanted->mix && shown_.mesh->size == vector_of(target->size());
    if (is_current_ || looks_alike) {
        place_copies(*target, std::get_if<order::Stack>(order));
    }
}

void OrderPreview::make(const PreviewSubject& subject, const Cuboid& target, const ColumnMap& columns) {
    is_stale_ = false;
    if (subject.figure.kind == FigureKind::line) {
        const std::vector<BlockEdit> line = line_of(subject, tables_->registry());
        shown_ = {subject, std::make_shared<const PreviewMesh>(mesh_of(line, *tables_)), std::ssize(line)};
        return;
    }
    const std::optional<Cuboid> read = subject.reads_world() ? std::optional(subject.figure.bounds()) : std::nullopt;
    const auto work = [subject, world = WorldSnapshot(tables_, columns, read)] {
        const PreviewGrid grid = grid_of(subject, world);
        return Made{subject, std::make_shared<const PreviewMesh>(grid.mesh()), grid.blocks()};
    };
    if (target.volume() <= most_cells_at_once) {
        shown_ = work();
    } else {
        job_.start(workers_, work);
    }
}

void OrderPreview::place_copies(const Cuboid& target, const order::Stack* stack) {
    const size_t faces = std::max<size_t>(shown_.mesh->faces.size(), 1);
    copies_ = stack != nullptr ? stack->count : 1;
    is_partial_ = faces * copies_ >= limits::preview_faces;
    if (stack == nullptr) {
        corners_.push_back(target.low);
        return;
    }
    const BlockPos first = Cuboid::around(stack->from, stack->to).low;
    for (int copy = 1; copy <= stack->count && faces * copy <= limits::preview_faces; ++copy) {
        corners_.push_back(shifted(first, vector_of(stack->direction) * shown_.mesh->size * copy));
    }
}

// It breathes, so that nobody takes it for built.
BlockPreview OrderPreview::picture() const {
    const double phase = 2 * std::numbers::pi * to_seconds(clock_now() - TimePoint()) / breath_s;
    const double opacity = std::lerp(least_preview_opacity, most_preview_opacity, (1 + std::sin(phase)) / 2);
    return {corners_.empty() ? nullptr : shown_.mesh, corners_, static_cast<float>(opacity), hidden_preview_opacity};
}

std::optional<int64_t> OrderPreview::blocks() const {
    return is_current_ ? std::optional(shown_.blocks * copies_) : std::nullopt;
}

} // namespace farvox::client
