#include "server/web/readings.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include <filesystem>

namespace farvox::server {
namespace {

constexpr std::chrono::seconds longest_silence{5};

// With its write-ahead log.
double database_bytes(const std::string& path) {
    double bytes = 0;
    for (const char* suffix : {"", "-wal"}) {
        std::error_code error;
        const uintmax_t size = std::filesystem::file_size(path + suffix, error);
        bytes += error ? 0 : static_cast<double>(size);
    }
    return bytes;
}

double free_bytes(const std::string& folder) {
    std::error_code error;
    const std::filesystem::space_info space = std::filesystem::space(folder, error);
    return error ? 0 : static_cast<double>(space.available);
}

prometheus::MetricFamily family_of(const Reading& reading) {
    const bool is_counter = std::string_view(reading.name).ends_with("_total");
    prometheus::ClientMetric metric;
    (is_counter ? metric.counter.value : metric.gauge.value) = reading.value;
    if (!reading.mod.empty()) {
        metric.label = {{"mod", reading.mod}};
    }
    return {reading.name,
            reading.help,
            is_counter ? prometheus::MetricType::Counter : prometheus::MetricType::Gauge,
            {metric}};
}

} // namespace

std::string format_metrics(const Readings& readings, const std::string& folder) {
    std::vector<prometheus::MetricFamily> families{
        family_of({"farvox_world_file_bytes", "Size of world.db", database_bytes(folder + "/world.db")}),
        family_of({"farvox_terrain_file_bytes", "Size of terrain.db", database_bytes(folder + "/terrain.db")}),
        family_of({"farvox_disk_free_bytes", "Room left on the data folder's disk", free_bytes(folder)}),
        family_of({"farvox_save_failing", "1 while saving fails", readings.save_error.empty() ? 0.0 : 1.0}),
    };
    for (const Reading& reading : readings.values) {
        if (families.back().name == reading.name) {
            families.back().metric.push_back(family_of(reading).metric.front());
        } else {
            families.push_back(family_of(reading));
        }
    }
    return prometheus::TextSerializer().Serialize(families);
}

Result<> check_health(const Readings& readings, TimePoint now) {
    if (now - readings.taken_at > longest_silence) {
        return fail("the tick has been stuck for {:.0f} s", to_seconds(now - readings.taken_at));
    }
    if (!readings.save_error.empty()) {
        return fail("saving fails: {}", readings.save_error);
    }
    return {};
}

} // namespace farvox::server
