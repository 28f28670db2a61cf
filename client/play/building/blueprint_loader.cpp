#include "client/play/building/blueprint_loader.hpp"

#include "client/core/foreign_builds.hpp"
#include "common/base/text.hpp"

namespace farvox::client {
namespace {

constexpr size_t library_report_rows = 6;

struct ReadBuild {
    std::shared_ptr<const ForeignBuild> build;
    NameLookup lookup;
};

Result<ReadBuild> read_for_lookup(const Path& file) {
    ForeignBuild build = FARVOX_TRY(read_build_to_paste(file));
    NameLookup lookup(names_in(build));
    return ReadBuild{std::make_shared<const ForeignBuild>(std::move(build)), std::move(lookup)};
}

Result<LoadedBlueprint> convert_read(const SavedBlueprint& saved, const ReadBuild& read, const Catalogue& catalogue) {
    ImportedBlueprint ours = FARVOX_TRY(import_blueprint(*read.build, read.lookup.translated(), catalogue));
    return LoadedBlueprint{.name = saved.name,
                           .encoded = share(std::move(ours.encoded)),
                           .blocks = std::make_shared<const Blueprint>(std::move(ours.blocks)),
                           .source = escape_controls(saved.file.stem().string()),
                           .report = ours.report.text(library_report_rows)};
}

} // namespace

struct BlueprintLoader::Load {
    Ticket::weak_type ticket;
    SavedBlueprint saved;
    BackgroundJob<Result<ReadBuild>> reading;
    std::optional<ReadBuild> read; // while the server is being asked
    BackgroundJob<Result<LoadedBlueprint>> finishing;
};

BlueprintLoader::BlueprintLoader(Executor& workers) : workers_(workers) {}

BlueprintLoader::~BlueprintLoader() = default;

BlueprintLoader::Ticket BlueprintLoader::load(const SavedBlueprint& saved) {
    const auto ticket = std::make_shared<Ticket::element_type>();
    Load& added = *loads_.emplace_back(std::make_unique<Load>(Load{ticket, saved}));
    if (saved.is_foreign()) {
        added.reading.start(workers_, [file = saved.file] { return read_for_lookup(file); });
    } else {
        added.finishing.start(workers_, [saved] { return saved.load(); });
    }
    return ticket;
}

void BlueprintLoader::update(Client& client) {
    std::erase_if(loads_, [&](const std::unique_ptr<Load>& each) {
        const Ticket ticket = each->ticket.lock();
        if (ticket) {
            *ticket = advance(*each, client);
        }
        return !ticket || ticket->has_value();
    });
}

std::optional<Result<LoadedBlueprint>> BlueprintLoader::advance(Load& load, Client& client) {
    if (std::optional<Result<ReadBuild>> read = load.reading.take()) {
        if (!*read) {
            return Result<LoadedBlueprint>(Error{escape_controls(read->error().message)});
        }
        load.read = **std::move(read);
    }
    if (load.read) {
        const Result<bool> is_translated = load.read->lookup.advance(client);
        if (!is_translated) {
            return Result<LoadedBlueprint>(is_translated.error());
        }
        if (*is_translated) {
            load.finishing.start(
                workers_, [saved = load.saved, read = *std::exchange(load.read, std::nullopt),
                           catalogue = client.world().catalogue()] { return convert_read(saved, read, catalogue); });
        }
    }
    return load.finishing.take();
}

} // namespace farvox::client
