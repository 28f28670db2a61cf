#include "server/admin/selecting/filters.hpp"

#include "common/base/text.hpp"
#include "common/sim/body.hpp"
#include "server/admin/parsing/times.hpp"
#include "server/admin/parsing/values.hpp"
#include "server/editing/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace farvox::server {
namespace {

// One filter's value, and what it may refer to.
struct FilterValue {
    std::string_view text;
    const Caller& caller;
    const ModerationRecords& records;

    std::vector<std::string> items() const {
        std::vector<std::string> all;
        for (const std::string_view item : split(text, ',')) {
            all.emplace_back(item.substr(item.starts_with('@') ? 1 : 0));
        }
        return all;
    }
};

struct FilterKind {
    std::string_view name;
    std::string_view example;
    Result<> (*read)(const FilterValue& value, Filters& filters);
};

template <typename T>
Result<> set_once(std::optional<T>& field, Result<T> value) {
    if (field) {
        return fail("one like it is there already");
    }
    field = FARVOX_TRY(std::move(value));
    return {};
}

Result<> add_names(std::vector<std::string>& names, const FilterValue& value) {
    std::ranges::move(value.items(), std::back_inserter(names));
    return {};
}

Result<> read_only(const FilterValue& value, Filters& filters) {
    for (const std::string& item : value.items()) {
        const size_t choice = FARVOX_TRY(parse_choice(item, {"banned", "harmful"}));
        (choice == 0 ? filters.only_banned : filters.only_harmful) = true;
    }
    return {};
}

Result<ChangeKinds> parse_kinds(const FilterValue& value) {
    ChangeKinds kinds;
    for (const std::string& item : value.items()) {
        const size_t kind = FARVOX_TRY(parse_choice(item, {change_kind_names.begin(), change_kind_names.end()}));
        kinds.set(kind);
    }
    return kinds;
}

// At any height.
Result<Cuboid> parse_near(const FilterValue& value) {
    const int64_t blocks = FARVOX_TRY(parse_integer(value.text, 0, limits::max_view_blocks));
    if (!value.caller.feet) {
        return fail("the console stands nowhere, so give area:X,Y,Z,X,Y,Z");
    }
    const BlockPos feet = block_at(*value.caller.feet);
    return Cuboid{{feet.x, limits::world_bottom, feet.z}, {feet.x, limits::world_top, feet.z}}
        .grown(static_cast<int32_t>(blocks))
        .clipped_to_world();
}

Result<Cuboid> parse_area(const FilterValue& value) {
    const std::vector<std::string_view> numbers = split(value.text, ',');
    if (numbers.size() != 6) {
        return fail("write two corners as X,Y,Z,X,Y,Z");
    }
    const std::string spaced = fmt::to_string(fmt::join(numbers, " "));
    Words words(spaced);
    const BlockPos corner = FARVOX_TRY(read_position(words, {value.caller.feet}));
    const BlockPos other_corner = FARVOX_TRY(read_position(words, {value.caller.feet}));
    return Cuboid::around(corner, other_corner);
}

Result<Cuboid> parse_region(const FilterValue& value) {
    const auto region = value.records.regions.find(fold_case(value.text));
    if (region == value.records.regions.end()) {
        return fail("there is no such region; regions lists them");
    }
    return Cuboid{region->second.low, region->second.high};
}

using Value = const FilterValue&;

constexpr auto filter_kinds = std::to_array<FilterKind>({
    {"by", "by:", [](Value value, Filters& all) { return add_names(all.by, value); }},
    {"except", "except:", [](Value value, Filters& all) { return add_names(all.except, value); }},
    {"new", "new:30m", [](Value value, Filters& all) { return set_once(all.first_seen, parse_duration(value.text)); }},
    {"only", "only:banned", read_only},
    {"since", "since:1h", [](Value value, Filters& all) { return set_once(all.since, parse_duration(value.text)); }},
    {"before", "before:10m",
     [](Value value, Filters& all) { return set_once(all.before, parse_duration(value.text)); }},
    {"near", "near:20", [](Value value, Filters& all) { return set_once(all.area, parse_near(value)); }},
    {"area", "area:", [](Value value, Filters& all) { return set_once(all.area, parse_area(value)); }},
    {"region", "region:", [](Value value, Filters& all) { return set_once(all.area, parse_region(value)); }},
    {"action", "action:dig", [](Value value, Filters& all) { return set_once(all.kinds, parse_kinds(value)); }},
    {"lines", "lines:50",
     [](Value value, Filters& all) {
         return set_once(all.lines, parse_integer(value.text, 1, limits::history_lines));
     }},
});

const FilterKind* find_filter(std::string_view word) {
    const std::string name = fold_case(word.substr(0, word.find(':')));
    const auto found = std::ranges::find(filter_kinds, name, &FilterKind::name);
    return found != filter_kinds.end() && word.find(':') != std::string_view::npos ? &*found : nullptr;
}

Error no_such_filter(std::string_view word) {
    std::vector<std::string_view> names(filter_kinds.size());
    std::ranges::transform(filter_kinds, names.begin(), &FilterKind::name);
    return fail("\"{}\" is no filter, such as by:bob, since:2h or near:20{}", word,
                suggest(word.substr(0, word.find(':')), names, fmt::format("; they are {}", fmt::join(names, ", "))));
}

// A list goes on after "a, " and a value after "except: ".
FilterWords take_filters(Words& words) {
    FilterWords taken;
    bool goes_on = false;
    while (!words.empty()) {
        const bool has_comma_after = words.rest().substr(words.peek().size()).starts_with(',');
        std::string word = with_plain_marks(words.peek());
        const bool is_open = has_comma_after || word.ends_with(',') || word.ends_with(':');
        word.resize(word.size() - (word.ends_with(',') ? 1 : 0));
        const bool has_colon = word.find(':') != std::string::npos;
        if (goes_on && !is_filter(word)) {
            taken.back().append(taken.back().ends_with(':') ? "" : ",").append(word);
        } else if (has_colon && (is_filter(word) || !word.ends_with(':'))) {
            taken.emplace_back(word);
        } else {
            break;
        }
        words.take();
        goes_on = is_open;
    }
    return taken;
}

std::vector<std::string> filter_examples() {
    std::vector<std::string> examples;
    for (const FilterKind& kind : filter_kinds) {
        examples.emplace_back(kind.example);
    }
    return examples;
}

} // namespace

bool is_filter(std::string_view word) {
    return find_filter(with_plain_marks(word)) != nullptr;
}

Result<Filters> parse_filters(const FilterWords& words, const Caller& caller, const ModerationRecords& records) {
    Filters filters;
    for (const std::string_view word : words) {
        const FilterKind* kind = find_filter(word);
        if (kind == nullptr) {
            return no_such_filter(word);
        }
        const std::string_view value = word.substr(word.find(':') + 1);
        if (const Result<> read =
                value.empty() ? fail("nothing follows the colon") : kind->read({value, caller, records}, filters);
            !read) {
            return fail(ErrorCode::bad_input, "in {}, {}", word, read.error().message);
        }
    }
    return filters;
}

Argument<FilterWords> arg::filters() {
    const auto read = [](ParseContext& context) { return take_filters(context.words); };
    std::vector<std::string> offered = filter_examples();
    offered.emplace_back("confirm");
    return Argument<FilterWords>("FILTERS", ArgumentKind::word, read).offering(offered).optional();
}

Argument<FilterWords> arg::leading_filters(std::string label) {
    const auto read = [](ParseContext& context) -> Result<FilterWords> {
        if (!is_filter(context.words.peek())) {
            return no_such_filter(context.words.peek());
        }
        return take_filters(context.words);
    };
    return Argument<FilterWords>(std::move(label), ArgumentKind::word, read).offering(filter_examples());
}

} // namespace farvox::server
