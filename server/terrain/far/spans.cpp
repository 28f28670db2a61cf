#include "server/terrain/far/spans.hpp"

#include "server/terrain/far/mixture.hpp"

#include <algorithm>

namespace farvox::server {
namespace {

int area_of(const Span& span) {
    return (span.sides.high[0] - span.sides.low[0]) * (span.sides.high[2] - span.sides.low[2]);
}

int nearest_cell(int height) {
    return (height + eighths / 2) >> eighth_shift;
}

// Of two very unlike things the larger stands for both: a trunk does not make its crown reach the ground.
void unite(Span& lower, const Span& upper) {
    constexpr int slight = 4;

    const int lower_volume = area_of(lower) * (lower.top - lower.bottom);
    const int upper_volume = area_of(upper) * (upper.top - upper.bottom);
    if (std::min(lower_volume, upper_volume) * slight < std::max(lower_volume, upper_volume)) {
        lower = lower_volume > upper_volume ? lower : upper;
        return;
    }
    Mixture look;
    look.add(lower.state, lower.mix, lower_volume);
    look.add(upper.state, upper.mix, upper_volume);
    lower.state = look.first();
    lower.mix = look.second();
    lower.top = std::max(lower.top, upper.top);
    for (const size_t axis : {0U, 2U}) {
        lower.sides.low[axis] = std::min(lower.sides.low[axis], upper.sides.low[axis]);
        lower.sides.high[axis] = std::max(lower.sides.high[axis], upper.sides.high[axis]);
    }
}

FarRun run_from(const Span& span, int lowest_free) {
    const int first = std::max(lowest_free, std::min(nearest_cell(span.bottom), (span.top - 1) >> eighth_shift));
    const int last = std::max(first, nearest_cell(span.top) - 1);
    FarBox box = span.sides;
    box.high[1] = static_cast<int8_t>(std::max(span.top - last * eighths, eighths - FarBox::upright_reach));
    box.low[1] = static_cast<int8_t>(std::max(span.bottom - first * eighths, -FarBox::upright_reach));
    return {{span.line, static_cast<int16_t>(first), static_cast<int16_t>(last), box, span.mix}, span.state};
}

void add_run(const FarRun& run, std::vector<FarRun>& runs) {
    if (!runs.empty()) {
        FarRun joined = runs.back();
        const bool touches =
            joined.note.top + 1 == run.note.bottom && joined.note.box.high[1] >= eighths + run.note.box.low[1];
        joined.note.top = run.note.top;
        joined.note.box.high[1] = run.note.box.high[1];
        FarRun upper = run;
        upper.note.bottom = joined.note.bottom;
        upper.note.box.low[1] = joined.note.box.low[1];
        if (touches && upper == joined) {
            runs.back() = joined;
            return;
        }
    }
    runs.push_back(run);
}

} // namespace

std::vector<FarRun> runs_of(std::vector<Span> spans, const Surface& surface) {
    for (Span& span : spans) {
        span.bottom = std::max(span.bottom, surface.ground[span.line] * eighths + surface.rise[span.line]);
    }
    std::erase_if(spans, [](const Span& span) { return span.top <= span.bottom; });
    std::ranges::stable_sort(spans, {}, [](const Span& span) { return (int64_t{span.line} << 32U) + span.bottom; });

    std::vector<FarRun> runs;
    runs.reserve(spans.size());
    for (size_t next = 0; next < spans.size();) {
        Span span = spans[next++];
        const bool is_first = runs.empty() || runs.back().note.line != span.line;
        const int lowest_free = is_first ? surface.ground[span.line] : runs.back().note.top + 1;
        FarRun run = run_from(span, lowest_free);

        // The next one can still have a cell of its own if it ends near the first that is free.
        const auto is_crowded_out = [&](const Span& upper) {
            return upper.top <= run.note.top * eighths + eighths / 2 ||
                   upper.bottom < (run.note.top + 1) * eighths - FarBox::upright_reach;
        };
        for (; next < spans.size() && spans[next].line == span.line && is_crowded_out(spans[next]); ++next) {
            unite(span, spans[next]);
            run = run_from(span, lowest_free);
        }
        add_run(run, runs);
    }
    return runs;
}

} // namespace farvox::server
