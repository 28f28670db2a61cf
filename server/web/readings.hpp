// What the tick thread last said about itself, and how that reads as metrics and as health.
#pragma once

#include "common/base/clock.hpp"
#include "common/base/result.hpp"

#include <vector>

namespace farvox::server {

// A name that ends in "_total" is a counter, and any other a gauge.
struct Reading {
    const char* name = nullptr;
    const char* help = nullptr;
    double value = 0;
    std::string mod; // its label, if it has one; the readings of one name come together
};

struct Readings {
    TimePoint taken_at;
    std::string save_error; // Empty while saving works.
    std::vector<Reading> values;
};

// In Prometheus's text format, with the disk's figures for the world in `folder` added.
std::string format_metrics(const Readings& readings, const std::string& folder);

// Fails when the readings are old, since only a stuck tick thread leaves them so, and when saving fails.
Result<> check_health(const Readings& readings, TimePoint now);

} // namespace farvox::server
