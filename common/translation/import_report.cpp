#include "common/translation/import_report.hpp"

#include "common/base/text.hpp"
#include "common/translation/limits.hpp"

#include <algorithm>
#include <array>

namespace farvox {
namespace {

using Totals = ImportReport::Totals;

constexpr std::string_view other_rows = "others";

constexpr std::array<std::pair<const char*, uint64_t Totals::*>, 6> total_keys{{
    {"read", &Totals::read},
    {"placed", &Totals::placed},
    {"exact", &Totals::exact},
    {"guessed", &Totals::guessed},
    {"same_shape", &Totals::same_shape},
    {"like_material", &Totals::like_material},
}};

template <typename Key>
std::vector<std::pair<Key, uint64_t>> commonest_first(const std::map<Key, uint64_t>& counts) {
    std::vector<std::pair<Key, uint64_t>> rows(counts.begin(), counts.end());
    std::ranges::stable_sort(rows, std::greater(), &std::pair<Key, uint64_t>::second);
    return rows;
}

// Rounded down, so that 100% means all.
std::string percentage(uint64_t part, uint64_t whole) {
    const uint64_t tenths = part * 1000 / whole;
    return tenths % 10 == 0 ? fmt::format("{}%", tenths / 10) : fmt::format("{}.{}%", tenths / 10, tenths % 10);
}

std::string remarks_on(Grade grade) {
    std::string remarks = grade.match == Match::guessed ? ", guessed from its name" : "";
    remarks += grade.same_shape ? "" : ", another shape";
    remarks += grade.like_material ? "" : ", another material";
    return remarks.empty() ? remarks : fmt::format(" ({})", remarks.substr(2));
}

template <typename Key, typename Describe>
std::string listing(std::string_view heading, const std::map<Key, uint64_t>& counts, size_t max_rows,
                    const Describe& describe) {
    std::string text = counts.empty() ? "" : fmt::format("{}:\n", heading);
    const auto rows = commonest_first(counts);
    for (const auto& [key, count] : std::span(rows).first(std::min(max_rows, rows.size()))) {
        text += fmt::format("{:>10}  {}\n", count, escape_controls(describe(key)));
    }
    if (rows.size() > max_rows) {
        text += fmt::format("{:>10}  and {} more\n", "", rows.size() - max_rows);
    }
    return text;
}

} // namespace

void ImportReport::add(const Translation& translation, const BlockRegistry& blocks, uint64_t cells) {
    const Grade grade = translation.grade;
    if (grade.match == Match::empty || cells == 0) {
        leave_out(translation.source, grade == marker_grade ? cells : 0);
        return;
    }
    totals_.read += cells;
    if (grade.match == Match::left_out) {
        leave_out(translation.source, cells);
        return;
    }
    totals_.placed += cells;
    totals_.guessed += grade.match == Match::guessed ? cells : 0;
    totals_.same_shape += grade.same_shape ? cells : 0;
    totals_.like_material += grade.like_material ? cells : 0;
    if (grade.match == Match::exact) {
        totals_.exact += cells;
    } else {
        add_stand_in({translation.source, blocks[translation.state].name, grade}, cells);
    }
}

void ImportReport::add_stand_in(StandIn row, uint64_t cells) {
    if (stand_ins_.size() >= limits::report_rows && !stand_ins_.contains(row)) {
        row.source = row.block = other_rows;
    }
    stand_ins_[std::move(row)] += cells;
}

void ImportReport::leave_out(std::string_view what, uint64_t count) {
    const std::string row(what.substr(0, limits::foreign_name_bytes));
    if (count > 0) {
        const bool has_room = left_out_.size() < limits::report_rows || left_out_.contains(row);
        left_out_[has_room ? row : std::string(other_rows)] += count;
    }
}

void ImportReport::merge(const ImportReport& other) {
    for (const auto& [key, total] : total_keys) {
        totals_.*total += other.totals_.*total;
    }
    for (const auto& [row, cells] : other.stand_ins_) {
        add_stand_in(row, cells);
    }
    for (const auto& [what, count] : other.left_out_) {
        leave_out(what, count);
    }
}

Json ImportReport::json() const {
    Json json;
    for (const auto& [key, total] : total_keys) {
        json[key] = totals_.*total;
    }
    json["stand_ins"] = Json::array();
    for (const auto& [row, cells] : commonest_first(stand_ins_)) {
        json["stand_ins"].push_back({{"source", row.source},
                                     {"block", row.block},
                                     {"count", cells},
                                     {"guessed", row.grade.match == Match::guessed},
                                     {"same_shape", row.grade.same_shape},
                                     {"like_material", row.grade.like_material}});
    }
    json["left_out"] = Json::array();
    for (const auto& [what, count] : commonest_first(left_out_)) {
        json["left_out"].push_back({{"what", what}, {"count", count}});
    }
    return json;
}

Result<ImportReport> ImportReport::from_json(const Json& json) {
    ImportReport report;
    try {
        for (const auto& [key, total] : total_keys) {
            report.totals_.*total = json.at(key).get<uint64_t>();
        }
        for (const Json& row : json.at("stand_ins")) {
            const Grade grade{row.at("guessed").get<bool>() ? Match::guessed : Match::stand_in,
                              row.at("same_shape").get<bool>(), row.at("like_material").get<bool>()};
            report.add_stand_in({row.at("source").get<std::string>(), row.at("block").get<std::string>(), grade},
                                row.at("count").get<uint64_t>());
        }
        for (const Json& row : json.at("left_out")) {
            report.leave_out(row.at("what").get<std::string>(), row.at("count").get<uint64_t>());
        }
    } catch (const Json::exception& failure) {
        return fail(ErrorCode::damaged, "it is not the report of an import: {}", failure.what());
    }
    return report;
}

std::string ImportReport::summary() const {
    const uint64_t read = totals_.read;
    if (read == 0) {
        return "There are no blocks but air.";
    }
    if (totals_.exact == read) {
        return read == 1 ? "The one block is exact." : fmt::format("All {} blocks are exact.", read);
    }
    return fmt::format("Of {} block{}, {} are exact, {} keep their shape and {} have a like material.", read,
                       read == 1 ? "" : "s", percentage(totals_.exact, read), percentage(totals_.same_shape, read),
                       percentage(totals_.like_material, read));
}

std::string ImportReport::text(size_t max_rows) const {
    const auto describe = [](const StandIn& row) {
        if (row.grade.match == Match::stand_in && row.source.ends_with(':' + row.block)) {
            return fmt::format("{} took the nearest angle or form that ours has{}", row.source, remarks_on(row.grade));
        }
        return fmt::format("{} became {}{}", row.source, row.block, remarks_on(row.grade));
    };
    return summary() + '\n' + listing("Stand-ins", stand_ins_, max_rows, describe) +
           listing("Left out", left_out_, max_rows, std::identity());
}

} // namespace farvox
