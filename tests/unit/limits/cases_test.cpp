// Each input of limit_cases.toml is accepted at its limit. Past it, it is refused with the cause.

#include "tests/fuzz/rig/limit_cases.hpp"
#include "tests/fuzz/rig/samples.hpp"
#include "tests/unit/limits/capped.hpp"

namespace farvox {
namespace {

void try_case(fuzz::CaseRunner& runner, const fuzz::LimitCase& each, int64_t limit) {
    // Nothing for an input that is to be accepted.
    const auto expect = [&](int64_t size, std::optional<std::string_view> refusal) {
        runner.prepare(each);
        const Result<> outcome = runner.feed(each, size);
        const std::string said = outcome ? "accepted" : outcome.error().message;
        if (refusal ? outcome || said.find(*refusal) == std::string::npos : !outcome) {
            fmt::print(stderr, "{} at {}: {:.300}\n", each.name, size, said);
            ++wrong_refusals;
        }
    };
    expect(limit + 1, each.says);

    // Calls have come to their limit one by one. Ten times the largest files are past the limit on a file.
    if (each.reader != "calls") {
        expect(each.fits, std::nullopt);
        if (!each.grows() || each.reader == "lua" || limit < 2000) {
            expect(10 * limit, ""); // another limit may come first
        }
    }
}

TEST(PastALimit, EachOfTheCases) {
    fuzz::base_content(); // once, for all the processes
    std::map<std::string, std::vector<fuzz::LimitCase>> by_process;
    for (const fuzz::LimitCase& each : fuzz::read_limit_cases()) {
        by_process[each.reader + (each.reader == "calls" && each.limit > 10'000 ? each.name : "")].push_back(each);
    }
    for (const auto& [process, cases] : by_process) {
        SCOPED_TRACE(process);
        capped([&all = cases] {
            for (fuzz::CaseRunner runner; const fuzz::LimitCase& each : all) {
                if (each.limit) {
                    try_case(runner, each, *each.limit);
                }
            }
        });
    }
}

} // namespace
} // namespace farvox
