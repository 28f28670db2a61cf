// The catalogue in each form that a client may take, encoded when the first one needs it.
#pragma once

#include "protocol/wire/client_messages.hpp"
#include "protocol/wire/server_messages.hpp"

namespace farvox::server {

class CatalogueForms {
public:
    // `installed` is the encoded catalogue that this release's games have, or empty. `encoded` is this one, if that is
    // known.
    CatalogueForms(Catalogue catalogue, const Bytes& installed, const Bytes& encoded = {});

    const Bytes& encoded() const { return with_runs_.bytes; }

    // The shortest that the client can read. Empty if it has kept just that.
    Bytes for_joining(const message::Join& join);

    // After a reload has changed the tables. Gives it for those who are connected, or nothing if it is the same.
    Bytes renew(Catalogue catalogue);

private:
    struct Form {
        Bytes bytes;
        AssetHash hash = hash_asset(bytes);
    };

    const Form& form_for(const message::Join& join);

    Catalogue catalogue_;
    Form installed_;
    Form with_runs_;
    std::optional<Form> against_installed_;
    std::optional<Form> every_state_;
};

} // namespace farvox::server
