#include "server/editing/revert_tasks.hpp"

#include "common/base/text.hpp"
#include "common/voxel/cuboid.hpp"
#include "server/editing/at_rest.hpp"
#include "server/editing/item_tally.hpp"
#include "server/editing/join_mender.hpp"
#include "server/editing/limits.hpp"
#include "server/editing/revert/restitution.hpp"
#include "server/editing/revert/revert_survey.hpp"

#include <deque>
#include <unordered_map>
#include <unordered_set>

namespace farvox::server {
namespace {

// Workers read the history as it was when the task started. This remembers what has happened since.
class Watch {
public:
    enum class News : uint8_t { none, harmless, someone_else };

    explicit Watch(Recorder& recorder)
        : recorder_(recorder), observer_([this](BlockPos pos, const Cause& cause) { note(pos, cause); }) {
        recorder_.add_observer(observer_);
    }

    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch() { recorder_.remove_observer(observer_); }

    // So that someone's large fill elsewhere does not overflow it.
    void narrow_to(std::span<const TouchedChunk> chunks) {
        std::unordered_set<ChunkKey, KeyHash>& watched = chunks_.emplace();
        for (const TouchedChunk& chunk : chunks) {
            watched.insert(chunk.key);
        }
    }

    bool overflowed() const { return count_ >= limits::watched_cells; }

    // The target's own changes go too, and so do the flows and falls that the task itself sets off.
    News at(BlockPos pos, const RevertTarget& target, OperationId own) const {
        const auto found = causes_.find(pos);
        if (found == causes_.end()) {
            return News::none;
        }
        const auto is_harmless = [&](const Cause& cause) {
            return cause.operation == own || is_natural(cause) ||
                   (target.scope.kinds.all() && target.includes(cause, INT64_MAX));
        };
        return std::ranges::all_of(found->second, is_harmless) ? News::harmless : News::someone_else;
    }

private:
    void note(BlockPos pos, const Cause& cause) {
        if (overflowed() || (chunks_ && !chunks_->contains(chunk_of(pos)))) {
            return;
        }
        if (std::vector<Cause>& causes = causes_[pos]; std::ranges::find(causes, cause) == causes.end()) {
            causes.push_back(cause);
            ++count_;
        }
    }

    Recorder& recorder_;
    Recorder::Observer observer_;
    std::optional<std::unordered_set<ChunkKey, KeyHash>> chunks_;
    std::unordered_map<BlockPos, std::vector<Cause>, KeyHash> causes_;
    size_t count_ = 0;
};

Result<std::deque<ChunkPlan>> plan_some(const HistoryReader& history, const RevertSurvey& survey, size_t first,
                                        HistoryId last_row, const BlockRegistry& blocks) {
    std::deque<ChunkPlan> plans;
    size_t cells = 0;
    for (const TouchedChunk& chunk : std::span(survey.chunks).subspan(first)) {
        ChunkPlan plan =
            FARVOX_TRY(plan_revert(history, survey.target, chunk.key, {chunk.first_row, last_row}, blocks));
        cells += plan.cells.size();
        plans.push_back(std::move(plan));
        if (cells >= limits::planned_cells || plans.size() == limits::planned_chunks) {
            break;
        }
    }
    return plans;
}

// Waits until the history is saved, has a worker find the chunks, and then carries out one plan a step while a worker
// makes the next ones. Items move back before and after that.
class Revert : public Task {
public:
    Result<Progress> step(TaskContext& context) final {
        if (!watch_) {
            last_row_ = context.recorder.seal();
            watch_.emplace(context.recorder);
            context.cause.restores = true;
        }
        if (!context.is_saved()) {
            return Progress::waiting;
        }
        if (!context.world.save_error().empty()) {
            return fail("{}: {}", describe(Outcome::cannot_save), context.world.save_error());
        }
        if (watch_->overflowed()) {
            return fail("too much else is changing at the same time; run it again");
        }
        FARVOX_TRY(survey_ ? plan_ahead(context) : await_survey(context));
        if (!restitution_) {
            return Progress::waiting;
        }
        if (const bool withdrawn = FARVOX_TRY(is_preview() ? true : restitution_->withdraw_step(context)); !withdrawn) {
            return Progress::more;
        }
        if (plans_.empty()) {
            return planned_ == survey_->chunks.size() ? finish(context) : Progress::waiting;
        }

        const ChunkPlan plan = std::move(plans_.front());
        plans_.pop_front();
        spared_ += plan.spared;
        for (const BlockedCell& blocked : plan.blocked) {
            restitution_->claims().spare_block(plan.key.block(LocalPos::from_index(blocked.cell)), blocked.through_row);
        }
        FARVOX_TRY(plan.cells.empty() ? Result<>() : carry_out(context, plan));
        return Progress::more;
    }

protected:
    using Surveyor = std::function<Result<RevertSurvey>(const HistoryReader&)>;

    virtual Surveyor surveyor(TaskContext& context) = 0;
    virtual bool is_preview() const { return false; }

    // Once the survey is there, for each patch, and at the end.
    virtual void begin(TaskContext& /*context*/) {}
    virtual Result<> vet(Patch& /*patch*/) { return {}; }
    virtual void conclude(TaskContext& /*context*/) {}

    virtual void count(BlockPos /*pos*/, const CellPlan& /*cell*/) {}

    // Each cell that is changed, or would be.
    void note(BlockPos pos, const CellPlan& cell) {
        count(pos, cell);
        if (!survey_->target.scope.kinds.all() && cell.state.wanted) {
            reverted_blocks_.insert(pos);
        }
        if (survey_->target.containers.contains(pos)) {
            counted_containers_.insert(pos);
        }
    }

    virtual Result<> carry_out(TaskContext& context, const ChunkPlan& plan) {
        const ChunkPtr chunk = FARVOX_TRY(context.open(plan.key));
        if (!chunk) {
            in_damaged_chunks_ += std::ssize(plan.cells);
            for (const CellPlan& cell : plan.cells) {
                restitution_->claims().spare_block(plan.key.block(LocalPos::from_index(cell.cell)), INT64_MAX);
            }
            return {};
        }

        Patch patch{.key = plan.key};
        for (const CellPlan& cell : plan.cells) {
            const BlockPos pos = plan.key.block(LocalPos::from_index(cell.cell));
            const StateId present = chunk->at(local_of(pos));
            if (!is_as_planned(context, pos, present, cell) || would_destroy_items(context, pos, cell)) {
                ++spared_;
                restitution_->claims().spare_block(pos, INT64_MAX);
                continue;
            }
            note(pos, cell);
            marks_[cell.cell] = cell.back_to;
            if (cell.state.wanted && *cell.state.wanted != present) {
                patch.blocks.push_back({cell.cell, *cell.state.wanted});
                restitution_->note_removed(present, context.world.registry()[present].item_count);
            }
            if (cell.data.wanted) {
                const std::string_view items = field_of(context.world.data(pos), items_field);
                patch.data.push_back(
                    {cell.cell, cell.keeps_items ? with_items(*cell.data.wanted, items) : *cell.data.wanted});
            }
        }
        context.cost += std::ssize(plan.cells);
        FARVOX_TRY(vet(patch));
        context.recorder.mark_reverts(&marks_);
        Result<> applied = context.apply(patch);
        context.recorder.mark_reverts(nullptr);
        if (!context.cause.at_rest) {
            mender_.note(context, patch);
        }
        return applied;
    }

    // Lines on what was left alone, each with a line break before it.
    std::string leftovers() const {
        std::string lines;
        if (spared_ > 0) {
            lines += fmt::format("\nleft alone, since others changed them afterwards: {}", count_blocks(spared_));
        }
        if (in_damaged_chunks_ > 0) {
            lines += fmt::format("\nleft alone, in damaged chunks: {}", count_blocks(in_damaged_chunks_));
        }
        return lines;
    }

    std::shared_ptr<const RevertSurvey> survey_;
    std::optional<Restitution> restitution_; // once the survey is there
    Revival revival_;
    int64_t spared_ = 0;

private:
    Result<> await_survey(TaskContext& context) {
        if (surveying_.is_idle()) {
            surveying_.start(context.jobs, [&history = context.folder.store->history(), work = surveyor(context)] {
                return work(history);
            });
        }
        std::optional<Result<RevertSurvey>> survey = surveying_.take();
        if (!survey) {
            return {};
        }
        FARVOX_TRY(*survey);
        watch_->narrow_to((*survey)->chunks);
        restitution_.emplace(std::move((*survey)->claims), (*survey)->target);
        revival_ = std::move((*survey)->revival);
        survey_ = std::make_shared<const RevertSurvey>(**std::move(survey));
        begin(context);
        return plan_ahead(context);
    }

    Result<> plan_ahead(TaskContext& context) {
        if (std::optional<Result<std::deque<ChunkPlan>>> plans = plans_.empty() ? planning_.take() : std::nullopt) {
            FARVOX_TRY(*plans);
            plans_ = **std::move(plans);
            planned_ += plans_.size();
        }
        if (planning_.is_idle() && planned_ < survey_->chunks.size()) {
            planning_.start(context.jobs, [&history = context.folder.store->history(), survey = survey_,
                                           first = planned_, last_row = last_row_, &blocks = context.world.registry()] {
                return plan_some(history, *survey, first, last_row, blocks);
            });
        }
        return {};
    }

    // A cell differs from the history's last word on it only if it was changed while the history was off.
    bool is_as_planned(const TaskContext& context, BlockPos pos, StateId present, const CellPlan& cell) const {
        if (const Watch::News news = watch_->at(pos, survey_->target, context.operation.id);
            news != Watch::News::none) {
            return news == Watch::News::harmless;
        }
        if (cell.data.present) {
            const BlockData* data = context.world.data(pos);
            const std::string_view items = cell.keeps_items ? "" : field_of(data, items_field);
            if (*cell.data.present != with_field(data, items_field, items)) {
                return false;
            }
        }
        return cell.state.present.value_or(present) == present;
    }

    // The target's own have been withdrawn by now, so these are someone else's.
    bool would_destroy_items(const TaskContext& context, BlockPos pos, const CellPlan& cell) const {
        return cell.state.wanted &&
               (cell.keeps_items || (!cell.data.wanted && survey_->target.containers.contains(pos))) &&
               !field_of(context.world.data(pos), items_field).empty() &&
               context.world.registry()[*cell.state.wanted].slots == 0;
    }

    // With only some kinds of change, items go back only along with one of those.
    void drop_claims_out_of_scope() {
        constexpr int32_t loot_spread_blocks = 2;
        const bool has_containers = survey_->target.scope.covers(only(ChangeKind::container));
        restitution_->claims().keep_if([&](TransferKind kind, BlockPos pos) {
            const auto is_near = [&](BlockPos death) {
                return Cuboid{death, death}.grown(loot_spread_blocks).contains(pos);
            };
            return reverted_blocks_.contains(pos) ||
                   (kind == TransferKind::container ? has_containers : std::ranges::any_of(survey_->deaths, is_near));
        });
    }

    Result<Progress> finish(TaskContext& context) {
        if (!std::exchange(has_all_blocks_, true) && !survey_->target.scope.kinds.all()) {
            drop_claims_out_of_scope();
        }
        if (const bool is_mended = FARVOX_TRY(mender_.step(context)); !is_mended) {
            return Progress::more;
        }
        if (is_preview()) {
            restitution_->preview();
            revival_.preview();
        } else if (const bool revived = FARVOX_TRY(revival_.step(context)); !revived) {
            return Progress::more;
        } else if (const bool repaid = FARVOX_TRY(restitution_->repay_step(context)); !repaid) {
            return Progress::more;
        }
        for (const BlockPos pos : restitution_->changed_containers()) {
            if (!counted_containers_.contains(pos)) {
                count(pos, {});
            }
        }
        conclude(context);
        return Progress::done;
    }

    HistoryId last_row_ = 0;
    RevertMarks marks_{}; // only those of the present plan's cells are read
    std::optional<Watch> watch_;
    JoinMender mender_;
    WorkerJob<RevertSurvey> surveying_;
    WorkerJob<std::deque<ChunkPlan>> planning_;
    std::deque<ChunkPlan> plans_;
    size_t planned_ = 0; // chunks of the survey
    bool has_all_blocks_ = false;
    std::unordered_set<BlockPos, KeyHash> reverted_blocks_; // noted only where the scope lacks some kinds
    std::set<BlockPos> counted_containers_;
    int64_t in_damaged_chunks_ = 0;
};

class RollbackTask final : public Revert {
public:
    explicit RollbackTask(Rollback rollback) : rollback_(std::move(rollback)) {}

    std::string answer(const TaskContext& context) const override {
        if (!area_) {
            const std::string items = revival_.report() + restitution_->report() + remarks_;
            const bool has_work = !(revival_.report() + remarks_).empty();
            return fmt::format("{} of {} to roll back in that time{}{}{}", items.empty() ? "nothing" : "no block",
                               rollback_.label, leftovers(), items, has_work ? last_line(context) : "");
        }
        const bool done = rollback_.confirmed;
        std::string lines =
            fmt::format("{} {} of {}, between {} {} {} and {} {} {}{}", done ? "rolled back" : "would roll back",
                        count_blocks(count_), rollback_.label, area_->low.x, area_->low.y, area_->low.z, area_->high.x,
                        area_->high.y, area_->high.z, leftovers());
        if (const std::string items = items_->gained(); !items.empty()) {
            lines += fmt::format("\n{} again: {}", done ? "created" : "would create", items);
        }
        if (const std::string items = items_->lost(); !items.empty()) {
            lines += fmt::format("\n{}: {}", done ? "removed" : "would remove", items);
        }
        return lines + revival_.report() + restitution_->report() + remarks_ + last_line(context);
    }

    // Sand that went on falling would leave the cells that were planned for.
    bool runs_alone() const override { return rollback_.confirmed; }

private:
    std::string last_line(const TaskContext& context) const {
        if (rollback_.confirmed) {
            return "\nundo takes this back";
        }
        const std::string& named = rollback_.confirmation;
        return "\nto do it, run: " + (named.empty() ? context.operation.command + " confirm" : named);
    }

    Surveyor surveyor(TaskContext& context) override {
        items_.emplace(context.world.registry(), context.items);
        const bool is_of_many = rollback_.is_of_many || !target_of(rollback_.filter).mods.empty();
        return [filter = rollback_.filter, sharing = is_of_many ? ItemSharing::apart : ItemSharing::pooled](
                   const HistoryReader& history) { return survey_players(history, filter, sharing); };
    }

    void conclude(TaskContext& context) override {
        remarks_ = rollback_.conclude ? rollback_.conclude(context) : "";
        sample_.area = is_preview() && area_ ? rollback_.filter.scope.area : std::nullopt;
        if (rollback_.on_preview) {
            rollback_.on_preview(std::move(sample_));
        }
    }

    bool is_preview() const override { return !rollback_.confirmed; }

    // A preview loads no chunk.
    Result<> carry_out(TaskContext& context, const ChunkPlan& plan) override {
        if (rollback_.confirmed) {
            return Revert::carry_out(context, plan);
        }
        for (const CellPlan& cell : plan.cells) {
            note(plan.key.block(LocalPos::from_index(cell.cell)), cell);
        }
        context.cost += std::ssize(plan.cells);
        return {};
    }

    void count(BlockPos pos, const CellPlan& cell) override {
        ++count_;
        if (is_preview()) {
            sample_.add(pos, cell.state.changes() ? cell.state.wanted : std::nullopt);
        }
        const auto [low, high] = area_.value_or(Cuboid{pos, pos});
        area_ = Cuboid{{std::min(low.x, pos.x), std::min(low.y, pos.y), std::min(low.z, pos.z)},
                       {std::max(high.x, pos.x), std::max(high.y, pos.y), std::max(high.z, pos.z)}};
        if (cell.state.changes()) {
            items_->add(*cell.state.wanted, 1);
            items_->add(*cell.state.present, -1);
        }
        if (cell.data.changes()) {
            items_->add(*cell.data.wanted, 1);
            items_->add(*cell.data.present, -1);
        }
    }

    Rollback rollback_;
    int64_t count_ = 0;
    std::optional<Cuboid> area_;
    std::optional<ItemTally> items_;
    ChangeSample sample_;
    std::string remarks_;
};

// A redo takes back an undo, and is from then on undone like the operation that it repeats.
class Undo final : public Revert {
public:
    explicit Undo(UndoRequest request) : request_(std::move(request)) {}

    std::string answer(const TaskContext& context) const override {
        const std::string& command = survey_->command;
        return fmt::format("{} {}: changed {}{}{}{}", request_.redoes ? "redid" : "undid",
                           command.empty() ? "an edit by hand" : fmt::format("\"{}\"", command),
                           count_blocks(context.changed_blocks), request_.redoes ? "" : " back", leftovers() + remarks_,
                           revival_.report() + restitution_->report());
    }

    bool holds_own_flows() const override { return true; }

private:
    Surveyor surveyor(TaskContext& context) override {
        return [player = request_.actor.value_or(context.operation.actor), redoes = request_.redoes,
                own = context.operation.id](const HistoryReader& history) {
            return redoes ? survey_last_undo(history, player) : survey_last_operation(history, player, own);
        };
    }

    void begin(TaskContext& context) override {
        Operation& operation = context.operation;
        operation.undoable = request_.redoes;
        operation.reverts = request_.redoes ? survey_->reverted.reverts : survey_->reverted.id;
        operation.command = request_.redoes ? survey_->command : operation.command;
        context.cause.at_rest = survey_->command.ends_with(at_rest_note);
    }

    Result<> vet(Patch& patch) override { return request_.vet ? request_.vet(patch) : Result<>(); }

    // Only a whole undo can be redone. One that was cut short is simply run again.
    void conclude(TaskContext& context) override {
        Operation reverted = survey_->reverted;
        reverted.undoable = reverted.redoable = false;
        context.recorder.save(std::move(reverted));
        context.operation.redoable = !request_.redoes && !request_.actor;
        context.recorder.save(context.operation);
        remarks_ = request_.conclude ? request_.conclude(spared_) : "";
        remarks_ += context.on_revert != nullptr ? (*context.on_revert)(survey_->reverted, context.operation.id) : "";
    }

    UndoRequest request_;
    std::string remarks_;
};

} // namespace

std::unique_ptr<Task> rollback_task(Rollback rollback) {
    return std::make_unique<RollbackTask>(std::move(rollback));
}

std::unique_ptr<Task> undo_task(UndoRequest request) {
    return std::make_unique<Undo>(std::move(request));
}

} // namespace farvox::server
