// The values in world.db and terrain.db that have a format of their own. Each must come back as it was read.

#include "common/base/compression.hpp"
#include "protocol/wire/limits.hpp"
#include "server/entities/stored_look.hpp"
#include "server/importing/tile_report.hpp"
#include "server/modding/box_edits.hpp"
#include "server/scripting/mod_guards.hpp"
#include "server/sessions/overrides.hpp"
#include "server/store/history/container_transfers.hpp"
#include "server/store/history/history_records.hpp"
#include "server/store/imported/imported_column.hpp"
#include "server/world/stored_stacks.hpp"
#include "server/world/tally.hpp"
#include "tests/fuzz/rig/samples.hpp"
#include "tests/fuzz/targets/family.hpp"
#include "tests/fuzz/targets/script.hpp"

namespace farvox::fuzz {

using namespace server;

namespace {

constexpr Vocabulary stored_vocabulary{300, 2};

bool read_history_row(ByteView input) {
    const Result<ChunkChanges> changes = decode_changes(input, stored_vocabulary.state_count);
    FARVOX_ASSERT(!changes || *decode_changes(encode_changes(*changes), stored_vocabulary.state_count) == *changes);
    return static_cast<bool>(changes);
}

bool read_imported_column(ByteView input) {
    const auto parsed = ImportedColumn::parse({}, {input.begin(), input.end()}, stored_vocabulary);
    const Result<Column> column = parsed ? parsed->column() : parsed.error();
    if (column) {
        const Bytes again = encode_imported_column(*column);
        FARVOX_ASSERT(encode_imported_column(*ImportedColumn::parse({}, again, stored_vocabulary)->column()) == again);
    }
    return static_cast<bool>(column);
}

bool read_tally(ByteView input) {
    const std::optional<Tally> tally = decode_tally(input);
    FARVOX_ASSERT(!tally || decode_tally(encode_tally(*tally)) == tally);
    return tally.has_value();
}

bool read_tile_report(ByteView input) {
    const Result<importing::TileReport> report = importing::TileReport::decode(input);
    if (report) {
        const Bytes again = report->encode();
        FARVOX_ASSERT(importing::TileReport::decode(again)->encode() == again);
        importing::TileReport().merge(*report);
    }
    return static_cast<bool>(report);
}

bool read_saved_box(ByteView input) {
    const Result<SavedBox> saved = SavedBox::decode(text_of(input), stored_vocabulary.state_count);
    if (saved) {
        FARVOX_ASSERT(std::ssize(saved->cells) == saved->box.volume());
        const SavedBox again = *SavedBox::decode(saved->encode(), stored_vocabulary.state_count);
        FARVOX_ASSERT(again.cells == saved->cells && again.data == saved->data);
    }
    return static_cast<bool>(saved);
}

bool read_fields(std::string_view bytes) {
    const BlockData stored{BlockDataKind::fields, std::string(bytes)};
    const std::optional<BlockData> tidy = BlockData::of(stored.fields());
    FARVOX_ASSERT(!tidy || (BlockData::of(tidy->fields()) == tidy && tidy->field("text") == stored.field("text")));
    return tidy.has_value();
}

// No line is lost, also where it cannot be read.
bool read_inventory(const ItemBookPtr& book, std::string_view text) {
    constexpr size_t slots = 4;
    const auto lines_in = [](std::string_view all) {
        return std::ranges::count_if(split(all, '\n'), [](std::string_view line) { return !line.empty(); });
    };
    const StoredStacks stored = StoredStacks::read(text, slots, *book);
    const std::string written = stored.write(*book);
    FARVOX_ASSERT(lines_in(written) == lines_in(text) &&
                  StoredStacks::read(written, slots, *book).stacks == stored.stacks);
    for (const auto& [item, count] : taken_from_container(text, text)) {
        FARVOX_ASSERT(count == 0);
    }
    return !stored.stacks.front().empty();
}

bool read_overrides(std::string_view text) {
    const Overrides overrides = Overrides::read(text);
    const std::string written = overrides.write();
    FARVOX_ASSERT(Overrides::read(written).write() == written);
    const Overrides::Effect effect = overrides.effect([](std::string_view /*mod*/) { return true; });
    FARVOX_ASSERT(effect.speed >= 0 && effect.speed <= limits::movement_factor);
    return !written.empty();
}

bool read_look(std::string_view text) {
    const EntityLook look = look_of_text(text);
    FARVOX_ASSERT(look_of_text(look_text(look)) == look);
    return look != EntityLook();
}

bool read_guards(std::string_view bytes) {
    const ModGuards guards = ModGuards::decode(bytes);
    FARVOX_ASSERT(ModGuards::decode(guards.encode()).events == guards.events);
    return !guards.events.empty();
}

} // namespace

std::unique_ptr<Target> make_stored_values_target() {
    const BlockData sign{BlockDataKind::text, "one"};
    const Column column{{}, std::make_shared<const ColumnRecord>(), -1, {{-1, share(Chunk(1))}, {3, share(Chunk(3))}}};
    importing::TileReport report{.beyond = 2};
    report.cover({1, 2, 3});
    report.add_damage("a chunk");
    const SavedBox box{{{0, 0, 0}, {1, 0, 1}}, {1, 2, 3, 4}, {{{1, 0, 1}, sign}}};
    return make_family({
        {{encode_changes({{{5, 1, 2, 9}}, {}}), encode_changes({{{5, 1, 2}, {9, 0, 1}}, {{9, std::nullopt, sign}}})},
         read_history_row},
        {{encode_imported_column(column)}, read_imported_column},
        packed_parser({encode_tally({.lines = {{3, 1}}, .runs = {{.state = 2}}, .lamps = {{{1, 2, 3}, 4}}})},
                      read_tally),
        packed_parser({report.encode()}, read_tile_report),
        packed_parser({copy_of(box.encode())}, read_saved_box),
        text_parser({BlockData::of({{"text", "one"}, {"mod:key", "two"}})->bytes}, read_fields),
        text_parser({"0 stone 3\n0 pick 1 wear=3\n9 stone 1\n2 gone 5\n"},
                    std::bind_front(read_inventory, sample_catalogue().items)),
        text_parser({"arena mode survival\narena speed 1.5\n*staff respawn 0 64 0\narena pvp true\n"}, read_overrides),
        text_parser({"scale=0.5 coat=soot show=fleece,bell"}, read_look),
        text_parser({ModGuards{{"enter", "dig"}, {{"vault", {{1, 2, 3}, {4, 5, 6}}}}}.encode()}, read_guards),
    });
}

} // namespace farvox::fuzz
