// Inputs of any size, for the tests of limits and for the benchmark of growth. limit_cases.toml has them.
#pragma once

#include "tests/fuzz/rig/small_server.hpp"

namespace farvox::fuzz {

struct LimitCase {
    std::string name;
    std::string reader;
    std::string text;
    std::optional<int64_t> limit; // as docs/limits.md gives it for that name
    int64_t fits = 0;             // a size that is accepted: the limit, unless another comes first
    std::string says;             // a part of the refusal

    // Whether its size is that of the text or of the work, and not only a number in it.
    bool grows() const;
};

std::vector<LimitCase> read_limit_cases();

class CaseRunner {
public:
    // Makes what feed() needs, so that timing that leaves it out.
    void prepare(const LimitCase& each);
    Result<> feed(const LimitCase& each, int64_t size);

private:
    Result<> call_repeatedly(const LimitCase& each, int64_t times);

    std::optional<SmallServer> server_;
    bool is_used_up_ = false;
};

} // namespace farvox::fuzz
