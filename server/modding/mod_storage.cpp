#include "server/modding/mod_storage.hpp"

#include "server/modding/limits.hpp"

#include <charconv>
#include <utility>

namespace farvox::server {
namespace {

// About what an entry takes besides its own bytes, so that millions of tiny ones count too.
constexpr int64_t entry_bytes = 64;

int64_t weight_of(std::string_view key, std::string_view value) {
    return value.empty() ? 0 : entry_bytes + std::ssize(key) + std::ssize(value);
}

// Block data is read only where it is needed, so its sum is kept with the values, in decimal.
ModKey block_usage_key(std::string_view mod) {
    return {std::string(mod), "usage", "blocks"};
}

int64_t number_in(std::string_view digits) {
    uint32_t number = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return number;
}

// Calls `visit(mod, weight)` for each field of a mod.
template <typename Visit>
void weigh_mod_fields(const BlockData* data, Visit visit) {
    if (data == nullptr || data->kind != BlockDataKind::fields) {
        return;
    }
    for (const auto& [name, value] : data->fields()) {
        if (const size_t colon = name.find(':'); colon != std::string_view::npos) {
            visit(name.substr(0, colon), weight_of(name, value));
        }
    }
}

} // namespace

ModStorage::ModStorage(std::map<ModKey, std::string> stored) : values_(std::move(stored)) {
    for (const auto& [key, value] : values_) {
        bytes_[key.mod] += weight_of(key.key, value);
    }
}

std::string_view ModStorage::get(const ModKey& key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? std::string_view() : found->second;
}

Result<> ModStorage::set(const ModKey& key, std::string value) {
    FARVOX_TRY(check_room(key.mod, weight_of(key.key, value) - weight_of(key.key, get(key))));
    put(key, std::move(value));
    return {};
}

void ModStorage::put(const ModKey& key, std::string value) {
    const std::string_view present = get(key);
    if (present == value) {
        return;
    }
    bytes_[key.mod] += weight_of(key.key, value) - weight_of(key.key, present);
    unsaved_.insert(key);
    if (value.empty()) {
        values_.erase(key);
    } else {
        values_[key] = std::move(value);
    }
}

std::vector<std::string> ModStorage::keys(const ModKey& prefix) const {
    std::vector<std::string> found;
    for (auto entry = values_.lower_bound(prefix); entry != values_.end(); ++entry) {
        const ModKey& key = entry->first;
        if (key.mod != prefix.mod || key.owner != prefix.owner || !key.key.starts_with(prefix.key)) {
            break;
        }
        found.push_back(key.key);
    }
    return found;
}

std::vector<std::string> ModStorage::owners(const std::string& mod, const std::string& prefix) const {
    std::vector<std::string> found;
    auto entry = values_.lower_bound({mod, prefix, ""});
    while (entry != values_.end() && entry->first.mod == mod && entry->first.owner.starts_with(prefix)) {
        found.push_back(entry->first.owner);
        entry = values_.lower_bound({mod, found.back() + '\0', ""});
    }
    return found;
}

Result<> ModStorage::check_room(std::string_view mod, int64_t growth) const {
    if (growth > 0 && std::cmp_greater(bytes_of_mod(mod) + growth, limits::mod_stored_bytes)) {
        return fail("{} would keep more than its limit of {} MiB; remove what it no longer needs", mod,
                    limits::mod_stored_bytes / limits::mib);
    }
    return {};
}

int64_t ModStorage::bytes_of_mod(std::string_view mod) const {
    const auto found = bytes_.find(mod);
    return found == bytes_.end() ? 0 : found->second + number_in(get(block_usage_key(mod)));
}

void ModStorage::data_edited(const DataEdited& edit) {
    std::map<std::string_view, int64_t> growth;
    weigh_mod_fields(edit.before, [&](std::string_view mod, int64_t weight) { growth[mod] -= weight; });
    weigh_mod_fields(edit.after, [&](std::string_view mod, int64_t weight) { growth[mod] += weight; });
    for (const auto& [mod, bytes] : growth) {
        const ModKey key = block_usage_key(mod);
        const int64_t sum = number_in(get(key)) + bytes;
        put(key, sum > 0 ? std::to_string(sum) : "");
    }
}

void ModStorage::add_to(Commit& commit) {
    for (const ModKey& key : std::exchange(unsaved_, {})) {
        commit.mods.values[key] = get(key);
    }
}

Result<std::optional<BlockData>> with_mod_field(const BlockData* data, std::string_view mod, std::string_view key,
                                                std::string_view value) {
    const std::string name = mod_field(mod, key);
    std::optional<BlockData> changed = with_field(data, name, value);
    if (!changed || value.size() <= field_of(data, name).size()) {
        return changed;
    }
    if (const int64_t bytes = bytes_of_mod_fields(&*changed, mod);
        std::cmp_greater(bytes, limits::mod_bytes_per_holder)) {
        return fail("that makes {} bytes, and a mod keeps at most {} on one block or entity", bytes,
                    limits::mod_bytes_per_holder);
    }
    if (changed->bytes.size() > limits::block_data_bytes) {
        return fail("one block or entity holds at most {} bytes for all mods together", limits::block_data_bytes);
    }
    return changed;
}

std::string mod_field(std::string_view mod, std::string_view key) {
    return fmt::format("{}:{}", mod, key);
}

int64_t bytes_of_mod_fields(const BlockData* data, std::string_view mod) {
    int64_t bytes = 0;
    weigh_mod_fields(data, [&](std::string_view owner, int64_t weight) { bytes += owner == mod ? weight : 0; });
    return bytes;
}

} // namespace farvox::server
