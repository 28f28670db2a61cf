// Lua's own ask the C library, whose last bits differ between machines.

#include "common/sim/exact_math.hpp"
#include "server/scripting/sandbox/library.hpp"
#include "server/scripting/sandbox/sandbox.hpp"

namespace farvox::server {
namespace {

double tangent_of(double radians) {
    return exact::sin(radians) / exact::cos(radians);
}

double arc_sine_of(double sine) {
    return exact::atan2(sine, std::sqrt((1 - sine) * (1 + sine)));
}

double arc_cosine_of(double cosine) {
    return exact::atan2(std::sqrt((1 - cosine) * (1 + cosine)), cosine);
}

template <double (*Function)(double)>
int of_one_number(lua_State* lua) {
    lua_pushnumber(lua, Function(luaL_checknumber(lua, 1)));
    return 1;
}

int arc_tangent(lua_State* lua) {
    const double rise = luaL_checknumber(lua, 1);
    lua_pushnumber(lua, exact::atan2(rise, luaL_optnumber(lua, 2, 1)));
    return 1;
}

int logarithm(lua_State* lua) {
    const double value = luaL_checknumber(lua, 1);
    lua_pushnumber(lua, lua_isnoneornil(lua, 2) ? exact::log(value) : exact::log(value, luaL_checknumber(lua, 2)));
    return 1;
}

} // namespace

const luaL_Reg math_functions[] = {
    {"sin", of_one_number<exact::sin>},
    {"cos", of_one_number<exact::cos>},
    {"tan", of_one_number<tangent_of>},
    {"asin", of_one_number<arc_sine_of>},
    {"acos", of_one_number<arc_cosine_of>},
    {"atan", arc_tangent},
    {"exp", of_one_number<exact::exp>},
    {"log", logarithm},
    {},
};

} // namespace farvox::server
