// Looks for work that grows faster than its input, in the inputs that the tests of limits use.

#include "common/base/log.hpp"
#include "tests/bench/benchmarks.hpp"
#include "tests/fuzz/rig/limit_cases.hpp"

namespace farvox {
namespace {

constexpr int64_t least_grown_size = 100;
constexpr double least_telling_ms = 10; // below it, a ratio is mostly noise

// The best of a few.
Result<double> cpu_ms_of(fuzz::CaseRunner& runner, const fuzz::LimitCase& each, int64_t size) {
    constexpr double enough_ms = 100;
    double best = HUGE_VAL;
    for (int tries = 0; tries < 3 && (tries == 0 || best < enough_ms); ++tries) {
        runner.prepare(each);
        const Duration start = thread_cpu_time();
        if (const Result<> outcome = runner.feed(each, size); !outcome) {
            return fail("{} is refused at {}: {}", each.name, size, outcome.error().message);
        }
        best = std::min(best, 1000 * to_seconds(thread_cpu_time() - start));
    }
    return best;
}

} // namespace

// For each case: its size; the CPU ms at size 1, at a tenth of its size and at all of it; and what the second step adds
// over what the first does, which is 10 where work is in step with its input.
Result<Report> bench_growth(const BenchOptions& options) {
    log::set_level(log::Level::error);
    Report report;
    fuzz::CaseRunner runner;
    for (const fuzz::LimitCase& each : fuzz::read_limit_cases()) {
        if (!each.grows() || each.fits < least_grown_size || !(options.only.empty() || options.only == each.name)) {
            continue;
        }
        const double one = FARVOX_TRY(cpu_ms_of(runner, each, 1));
        const double tenth = FARVOX_TRY(cpu_ms_of(runner, each, each.fits / 10));
        const double whole = FARVOX_TRY(cpu_ms_of(runner, each, each.fits));
        const double ratio = whole - one > least_telling_ms && tenth > one ? (whole - one) / (tenth - one) : NAN;
        report.add(each.name, {static_cast<double>(each.fits), one, tenth, whole, ratio});
    }
    return report;
}

} // namespace farvox
