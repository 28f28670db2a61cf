#include "server/importing/glossary.hpp"

#include <utility>

namespace farvox::server::importing {

Glossary::Glossary(const ImportPlan& plan)
    : plan_(plan), our_biomes_(plan.world.generator->biomes()), meanings_(1), translations_{Translation()} {}

void Glossary::translate(NameId name) {
    meanings_.resize(names_.size());
    translations_.resize(names_.size());
    const auto& [text, data_version] = names_[name];
    const Translation& translation = translations_[name].emplace(plan_.translator.block(text, data_version));

    Meaning& meaning = meanings_[name];
    meaning.state = translation.state;
    meaning.is_block = translation.grade.match != Match::empty;
    meaning.biome = plan_.translator.biome_of_ground(text, our_biomes_);
    for (const Omissions omissions : {Omissions::none, Omissions::legacy, Omissions::luanti}) {
        if (needs_completing(plan_.blocks(), meaning.state, omissions)) {
            meaning.unfinished |= 1U << static_cast<unsigned>(omissions);
        }
    }
}

uint8_t Glossary::biome(NameId name) {
    const auto [entry, is_new] = biomes_.try_emplace(name);
    if (is_new) {
        entry->second = plan_.translator.biome(names_[name].text, our_biomes_);
    }
    return entry->second;
}

ItemId Glossary::item(std::string_view name) {
    if (const auto known = items_.find(name); known != items_.end()) {
        return known->second;
    }
    constexpr size_t kept_items = 10'000;
    if (items_.size() == kept_items) {
        items_.clear();
    }
    return items_.emplace(name, plan_.translator.item(name)).first->second;
}

void Glossary::flush(ImportReport& report) {
    for (size_t name = 0; name < meanings_.size(); ++name) {
        if (const uint64_t cells = std::exchange(meanings_[name].cells, 0); cells > 0 && meanings_[name].is_block) {
            report.add(*translations_[name], plan_.blocks(), cells);
        }
    }
}

} // namespace farvox::server::importing
