// The LuaType of a struct that is a table in Lua. The struct lists its fields once, for all uses:
//
//     struct Label {
//         std::string text;
//         int size = 1;
//
//         static constexpr RecordName lua_record{"Label", "A line of text."};
//         static void fields(auto& field) {
//             field("text", &Label::text, "what it says");
//             field.optional("size", &Label::size, "1 unless given");
//         }
//     };
//
// A std::optional may always be left out. A key that is no field is an error. A record may hold a vector of itself.
#pragma once

#include "server/scripting/binding/conversions.hpp"

namespace farvox::server {

struct RecordName {
    const char* name;
    const char* doc;
};

void check_record_keys(lua_State* lua, int index, const std::vector<std::string_view>& keys);

// Calls `visit(key, member, doc, may_be_left_out)` for each field of a record.
template <typename Visit>
struct FieldVisitor {
    Visit visit;

    void operator()(const char* key, auto member, const char* doc) { visit(key, member, doc, false); }
    void optional(const char* key, auto member, const char* doc) { visit(key, member, doc, true); }
};

template <typename T>
    requires requires { T::lua_record; }
struct LuaType<T> {
    static T read(lua_State* lua, int index) {
        if (!fits(lua, index)) {
            throw_mismatch(lua, index, fmt::format("a table ({})", T::lua_record.name));
        }
        const TableLevel level(lua);
        static const std::vector<std::string_view> keys = [] {
            std::vector<std::string_view> all;
            for_each_field([&](const char* key, auto&&... /*rest*/) { all.emplace_back(key); });
            return all;
        }();
        check_record_keys(lua, index, keys);

        T value{};
        for_each_field(
            [&]<typename Field, typename Base>(const char* key, Field Base::*member, const char*, bool optional) {
                lua_pushstring(lua, key);
                if (lua_rawget(lua, index) == LUA_TNIL && optional) {
                    lua_pop(lua, 1);
                } else {
                    value.*member = pop_value<Field>(lua, [&] { return fmt::format(".{}", key); });
                }
            });
        return value;
    }

    static void push(lua_State* lua, const T& value) {
        const TableLevel level(lua);
        lua_createtable(lua, 0, 4);
        for_each_field([&](const char* key, auto member, auto&&... /*rest*/) {
            push_value(lua, value.*member);
            lua_setfield(lua, -2, key);
        });
    }

    static bool fits(lua_State* lua, int index) { return lua_istable(lua, index); }

    static std::string name(TypeBook& book) {
        const auto [entry, is_new] = book.records.try_emplace(T::lua_record.name, TypeBook::Record{T::lua_record.doc});
        if (std::vector<TypeBook::Field>& listed = entry->second.fields; is_new) {
            for_each_field([&]<typename Field, typename Base>(const char* key, Field Base::*, const char* doc,
                                                              bool optional) {
                const std::string type = LuaType<Field>::name(book);
                listed.push_back(
                    {key,
                     optional && (type.starts_with("fun(") || !type.ends_with('?')) ? as_one_term(type) + "?" : type,
                     doc});
            });
        }
        return T::lua_record.name;
    }

private:
    template <typename Visit>
    static void for_each_field(Visit visit) {
        FieldVisitor<Visit> visitor{visit};
        T::fields(visitor);
    }
};

} // namespace farvox::server
