#include "server/game/catalogue_forms.hpp"

#include <utility>

namespace farvox::server {

CatalogueForms::CatalogueForms(Catalogue catalogue, const Bytes& installed, const Bytes& encoded)
    : catalogue_(std::move(catalogue)), installed_{installed},
      with_runs_{encoded.empty() ? encode_catalogue(catalogue_) : encoded} {}

Bytes CatalogueForms::for_joining(const message::Join& join) {
    const Form& form = form_for(join);
    return join.catalogue == form.hash ? Bytes() : form.bytes;
}

Bytes CatalogueForms::renew(Catalogue catalogue) {
    catalogue_ = std::move(catalogue);
    against_installed_.reset();
    every_state_.reset();
    const Form before = std::exchange(with_runs_, {encode_catalogue(catalogue_)});
    return with_runs_.hash == before.hash ? Bytes() : with_runs_.bytes;
}

const CatalogueForms::Form& CatalogueForms::form_for(const message::Join& join) {
    if (!join.takes_runs) {
        if (!every_state_) {
            every_state_ = {encode_catalogue(catalogue_, CatalogueForm::every_state)};
        }
        return *every_state_;
    }
    if (join.installed_catalogue == installed_.hash) {
        if (!against_installed_) {
            against_installed_ = {encode_catalogue_against(with_runs_.bytes, installed_.bytes)};
        }
        return *against_installed_;
    }
    return with_runs_;
}

} // namespace farvox::server
