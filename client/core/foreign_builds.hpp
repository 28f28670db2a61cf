// Turns another game's build into a blueprint. The file stays here: the server is asked only what its names mean.
#pragma once

#include "client/core/client.hpp"
#include "common/base/files.hpp"
#include "common/translation/conversion.hpp"

namespace farvox::client {

// Fails for one that is too large to paste.
Result<ForeignBuild> read_build_to_paste(const Path& file);

// Asks for as many names at a time as a request holds.
class NameLookup {
public:
    explicit NameLookup(ForeignNames names) : names_(std::move(names)) {}

    // Call until it gives true. It never waits.
    Result<bool> advance(Client& client);

    const TranslatedNames& translated() const { return translated_; }

private:
    message::WantTranslation next_request() const;

    ForeignNames names_;
    TranslatedNames translated_;
    std::optional<RequestId> open_;
};

struct ImportedBlueprint {
    Blueprint blocks;
    Bytes encoded;
    ImportReport report;
};

// Slow for a large one, and may run on any thread.
Result<ImportedBlueprint> import_blueprint(const ForeignBuild& build, const TranslatedNames& translated,
                                           const Catalogue& catalogue);

} // namespace farvox::client
