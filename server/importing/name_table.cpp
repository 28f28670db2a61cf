#include "server/importing/name_table.hpp"

#include "common/base/text.hpp"
#include "common/formats/minecraft_blocks.hpp"
#include "server/importing/limits.hpp"

namespace farvox::server::importing {

NameId NameTable::intern(std::string_view text, int32_t data_version) {
    text = text.substr(0, limits::build_state_bytes);
    if (const auto known = ids_.find({text, data_version}); known != ids_.end()) {
        return known->second;
    }
    is_full_ = is_full_ || names_.size() > limits::import_names || bytes_ > limits::import_name_bytes;
    if (is_full_) {
        return no_name;
    }
    const auto id = static_cast<NameId>(names_.size());
    const std::string& plain = names_.emplace_back(Name{escape_controls(text), data_version}).text;
    ids_.emplace(Key(plain == text ? plain : spellings_.emplace_back(text), data_version), id);
    bytes_ += plain.size();
    return id;
}

NameId NameTable::legacy_block(uint16_t id_and_data) {
    const auto [entry, is_new] = legacy_.try_emplace(id_and_data);
    if (is_new) {
        entry->second = intern(legacy_block_state(id_and_data >> 4U, id_and_data & 0xFU));
    }
    return entry->second;
}

NameId NameTable::with_param2(NameId name, uint8_t param2) {
    const uint32_t key = name << 8U | param2;
    if (const auto known = with_param2_.find(key); known != with_param2_.end()) {
        return known->second;
    }
    const NameId id = intern(fmt::format("{}[param2={}]", names_[name].text, param2));
    if (id != no_name) {
        with_param2_.emplace(key, id);
    }
    return id;
}

Result<> NameTable::check() const {
    if (is_full_) {
        return fail(ErrorCode::bad_input, "the source names more kinds of block than the limit of {}, in {} MiB",
                    limits::import_names, limits::import_name_bytes / limits::mib);
    }
    return {};
}

} // namespace farvox::server::importing
