#include "server/sessions/name_registry.hpp"

#include "common/base/normal_form.hpp"
#include "common/base/text.hpp"

#include <algorithm>
#include <set>

namespace farvox::server {
namespace {

using Verdict = std::variant<StoredName, Refusal>;

// The log and the history use these words for what no player did.
bool is_reserved(std::string_view name) {
    const auto looks_like = [&](std::string_view word) { return look_of_name(word) == look_of_name(name); };
    return std::ranges::any_of(std::array{"server", "console", "nature"}, looks_like);
}

const StoredName* find_among(const std::vector<StoredName>& names, std::string_view name) {
    const auto found =
        std::ranges::find(names, fold_case(name), [](const StoredName& other) { return fold_case(other.name); });
    return found == names.end() ? nullptr : &*found;
}

// Of one key's names, the one that a person played last. One that may have been a person's beats a bot's.
const StoredName* last_played(const std::vector<StoredName>& names) {
    const auto rank = [](const StoredName& name) { return name.played ? 2 * *name.played : 1; };
    const auto found = std::ranges::max_element(names, {}, rank);
    return found == names.end() || found->played == 0 ? nullptr : &*found;
}

std::optional<Refusal> check_new_name(const std::string& name, const PublicKey& key,
                                      const std::vector<StoredName>& alike) {
    if (is_reserved(name)) {
        return Refusal{CloseReason::bad_name,
                       fmt::format("the name '{}' could be taken for the server's own; choose another", name)};
    }
    for (const StoredName& other : alike) {
        if (other.key != key) {
            return Refusal{
                CloseReason::name_taken,
                fmt::format("the name '{}' looks like '{}', who is someone else on this server; choose another", name,
                            other.name)};
        }
    }
    return std::nullopt;
}

} // namespace

Result<Verdict> NameRegistry::apply_for(std::string_view typed, const PublicKey& key, bool is_bot,
                                        UnixTime date) const {
    const std::string name = composed(typed);
    if (const Result<> valid = check_player_name(name); !valid) {
        return Verdict(Refusal{CloseReason::bad_name, valid.error().message});
    }
    const std::vector<StoredName> alike = FARVOX_TRY(like(name));
    std::vector<StoredName> own;
    if (!is_bot) { // a swarm has thousands
        own = FARVOX_TRY(of_key(key));
    }
    const StoredName* const previous = last_played(own);

    StoredName record{name, key, previous != nullptr ? previous->character : fold_case(name), {}, {.first = date}};
    if (const StoredName* known = find_among(alike, name)) {
        if (known->key != key && (key != owner_ || is_bot || previous != nullptr)) {
            return Verdict(
                Refusal{CloseReason::name_taken,
                        fmt::format("the name '{}' belongs to someone else on this server; choose another. If it is "
                                    "yours, ask an admin to rebind it to your key, {}",
                                    name, format_key(key))});
        }
        // In Greek, another letter case can look like another name.
        record = {look_of_name(name) == look_of_name(known->name) ? name : known->name, key, known->character,
                  known->played, known->visits};
    } else if (std::optional<Refusal> refusal = check_new_name(name, key, alike)) {
        return Verdict(*std::move(refusal));
    }
    record.played = is_bot ? record.played.value_or(0) : (previous != nullptr ? previous->played.value_or(0) : 0) + 1;
    record.visits.last = date;
    return Verdict(record);
}

Result<> NameRegistry::keep(const StoredName& name) {
    const std::vector<StoredName> alike = FARVOX_TRY(like(name.name));
    std::vector<StoredName> changed;
    if (const StoredName* before = find_among(alike, name.name); before != nullptr && before->key != name.key) {
        changed = FARVOX_TRY(of_key(before->key));
        std::erase_if(changed, [&](const StoredName& other) { return other.character != name.character; });
    }
    changed.push_back(name);
    for (StoredName& record : changed) {
        record.key = name.key;
        unsaved_[fold_case(record.name)] = {record, look_of_name(record.name)};
    }
    return {};
}

Result<StoredName> NameRegistry::find(std::string_view name) const {
    const std::vector<StoredName> alike = FARVOX_TRY(like(name));
    if (const StoredName* known = find_among(alike, name)) {
        return *known;
    }

    std::string hint;
    if (alike.empty()) {
        std::vector<std::string> others = FARVOX_TRY(stored_.around(name));
        for (const auto& [folded_name, unsaved] : unsaved_) {
            others.push_back(folded_name);
        }
        hint = did_you_mean(fold_case(name), {others.begin(), others.end()});
    } else {
        hint = fmt::format("; did you mean '{}', which is spelt with other letters?", alike.front().name);
    }
    return fail(ErrorCode::not_found, "nobody named '{}' has ever joined this server{}", escape_controls(name), hint);
}

Result<std::vector<StoredName>> NameRegistry::of_key(const PublicKey& key) const {
    std::vector<StoredName> saved = FARVOX_TRY(stored_.of_key(key));
    return with_unsaved(std::move(saved), [&](const auto& entry) { return entry.second.record.key == key; });
}

Result<> NameRegistry::note_leaving(std::string_view name, UnixTime date) {
    StoredName record = FARVOX_TRY(find(name));
    record.visits.last = date;
    unsaved_[fold_case(record.name)] = {record, look_of_name(record.name)};
    return {};
}

Result<Visits> NameRegistry::visits_of(const PublicKey& key) const {
    const std::vector<StoredName> names = FARVOX_TRY(of_key(key));
    Visits all = names.empty() ? Visits() : names.front().visits;
    for (const StoredName& name : names) {
        all = {std::min(all.first, name.visits.first), std::max(all.last, name.visits.last)}; // unknown is the least
    }
    return all;
}

Result<std::vector<FirstSeen>> NameRegistry::keys_first_seen_since(UnixTime time) const {
    std::vector<StoredName> names = FARVOX_TRY(stored_.first_used_since(time));
    names = with_unsaved(std::move(names), [&](const auto& entry) { return entry.second.record.visits.first >= time; });
    std::ranges::stable_sort(names, {}, [](const StoredName& name) { return name.visits.first; });

    std::set<PublicKey> asked;
    std::vector<FirstSeen> keys;
    for (const StoredName& name : names) {
        if (asked.insert(name.key).second) {
            const Visits visits = FARVOX_TRY(visits_of(name.key));
            if (visits.first && *visits.first >= time) {
                keys.push_back({name.key, *visits.first, name.name});
            }
        }
    }
    return keys;
}

Result<std::vector<StoredName>> NameRegistry::like(std::string_view name) const {
    std::vector<StoredName> saved = FARVOX_TRY(stored_.like(name));
    return with_unsaved(std::move(saved), [folded = fold_case(name), look = look_of_name(name)](const auto& entry) {
        return entry.first == folded || entry.second.look == look;
    });
}

template <typename Matches>
std::vector<StoredName> NameRegistry::with_unsaved(std::vector<StoredName> saved, Matches matches) const {
    std::erase_if(saved, [&](const StoredName& name) { return unsaved_.contains(fold_case(name.name)); });
    for (const auto& entry : unsaved_) {
        if (matches(entry)) {
            saved.push_back(entry.second.record);
        }
    }
    return saved;
}

void NameRegistry::add_to(Commit& commit, uint64_t sequence) {
    for (auto& [folded_name, unsaved] : unsaved_) {
        if (unsaved.commit == 0) {
            unsaved.commit = sequence;
            commit.names.push_back(unsaved.record);
        }
    }
}

void NameRegistry::report_saved(uint64_t saved_commit) {
    std::erase_if(unsaved_,
                  [&](const auto& entry) { return entry.second.commit != 0 && entry.second.commit <= saved_commit; });
}

} // namespace farvox::server
