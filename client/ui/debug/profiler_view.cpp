#include "client/ui/debug/profiler_view.hpp"

#include "client/ui/debug/table.hpp"
#include "common/base/limits.hpp"

#include <algorithm>

namespace farvox::client::ui {
namespace {

using namespace std::chrono_literals;

constexpr Duration period_length = 1s;
constexpr size_t timeline_frames = 3;
constexpr int timeline_depth = 3;
constexpr float timeline_width_em = 26;

ImU32 colour_of(std::string_view scope) {
    constexpr size_t hues = 24;
    return ImColor::HSV(static_cast<float>(std::hash<std::string_view>()(scope) % hues) / hues, 0.55F, 0.62F);
}

std::string milliseconds(double value) {
    return fmt::format("{:.2f}", value);
}

void add_rows(Table& table, const ScopeTree& parent, size_t depth, size_t frames) {
    for (const ScopeTree& scope : parent.children) {
        table.row(std::string(3 * depth, ' ').append(scope.name), milliseconds(to_milliseconds(scope.total) / frames),
                  milliseconds(to_milliseconds(scope.longest)), scope.calls);
        add_rows(table, scope, depth + 1, frames);
    }
}

void draw_passes(const RenderStats& stats) {
    Table table{"GPU pass", "ms"};
    double total_ms = 0;
    for (const PassTime& pass : stats.passes) {
        table.row(pass.name, milliseconds(pass.gpu_ms));
        total_ms += pass.gpu_ms;
    }
    table.row("all passes", milliseconds(total_ms));
}

} // namespace

void ProfilerView::collect() {
    const TimePoint now = clock_now();
    if (recording_.frames++ == 0) {
        recording_.start = now;
    }

    bool full = false;
    const std::vector<profiler::ThreadSamples> fresh = profiler::collect();
    recording_.threads.resize(fresh.size());
    for (size_t index = 0; index < fresh.size(); ++index) {
        profiler::ThreadSamples& kept = recording_.threads[index];
        kept.thread = fresh[index].thread;
        kept.samples.insert(kept.samples.end(), fresh[index].samples.begin(), fresh[index].samples.end());
        full = full || kept.samples.size() >= limits::profiler_samples;
    }

    if (!full && now - recording_.start < period_length) {
        return;
    }
    recording_.end = now;
    if (!paused_) {
        shown_ = std::move(recording_);
        sums_.clear();
        for (const profiler::ThreadSamples& thread : shown_.threads) {
            sums_.push_back(sum_scopes(thread.samples));
        }
    }
    recording_ = {};
}

// The period's last few frames.
void ProfilerView::draw_timeline(const profiler::ThreadSamples& thread) const {
    const Duration span = (shown_.end - shown_.start) * std::min(timeline_frames, shown_.frames) / shown_.frames;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float row_height = ImGui::GetFontSize();
    const float width = row_height * timeline_width_em;
    const auto x_of = [&](TimePoint time) {
        const double part = 1 - to_seconds(shown_.end - time) / std::max(to_seconds(span), 1e-6);
        return corner.x + width * std::clamp(static_cast<float>(part), 0.0F, 1.0F);
    };

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    int rows = 1;
    for (const profiler::Sample& sample : thread.samples) {
        const float top = corner.y + row_height * static_cast<float>(sample.depth);
        const ImVec4 box{x_of(sample.start), top, x_of(sample.start + sample.duration), top + row_height - 1};
        if (box.z <= corner.x || sample.depth >= timeline_depth) {
            continue;
        }
        rows = std::max(rows, sample.depth + 1);
        canvas.AddRectFilled({box.x, box.y}, {std::max(box.z - 1, box.x + 1), box.w}, colour_of(sample.name));
        canvas.AddText(nullptr, 0, {box.x + 2, top}, IM_COL32_WHITE, sample.name, nullptr, 0, &box);
        if (ImGui::IsMouseHoveringRect({box.x, box.y}, {box.z + 1, box.w})) {
            ImGui::SetTooltip("%s: %.3f ms", sample.name, to_milliseconds(sample.duration));
        }
    }
    ImGui::Dummy({width, row_height * static_cast<float>(rows)});
}

void ProfilerView::draw_sums() const {
    Table table{"CPU scope", "ms a frame", "longest", "calls"};
    for (size_t index = 0; index < sums_.size(); ++index) {
        if (!sums_[index].children.empty()) {
            table.row(shown_.threads[index].thread, "", "", "");
            add_rows(table, sums_[index], 1, shown_.frames);
        }
    }
}

void ProfilerView::draw(const RenderStats& stats) {
    collect();
    ImGui::Checkbox("Pause", &paused_);
    ImGui::SameLine();
    ImGui::TextDisabled("sums of %zu frames; the timelines show the last %zu", shown_.frames, timeline_frames);
    for (const profiler::ThreadSamples& thread : shown_.threads) {
        if (!thread.samples.empty()) {
            line("{}", thread.thread);
            draw_timeline(thread);
        }
    }
    ImGui::Separator();
    draw_sums();
    ImGui::Separator();
    draw_passes(stats);
    line("Terrain overdraw {:.2f}", stats.overdraw);
}

} // namespace farvox::client::ui
