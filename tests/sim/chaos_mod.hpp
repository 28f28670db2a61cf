// The mod of the chaos simulation. It moves items in each way that a mod can, and never makes or destroys one.
#pragma once

#include "tests/support/mod_writer.hpp"

namespace farvox {

// Players ask it by chat. What it holds, in its storage or on a mule, is the text "ITEM COUNT". It also counts its
// deeds, as "DEED COUNT". In peace its mules stand still.
inline const ModTexts caravan_mod{
    {"blocks.toml", "block = [{ name = 'winch', texture = 'stone', behaviour = 'winch' }]"},
    {"creatures.toml", "creature = [{ name = 'mule', health = 2, body = { width = 10, height = 14 } }]"},
    {"main.lua", R"lua(
local yard, winch, low = { x = 32, y = 2000, z = 32 }, { x = 28, y = 2000, z = 28 }, { x = 30, y = 2000, z = 31 }
local high = { x = low.x, y = low.y + 1, z = low.z }

local function add(key, count)
    local held = tonumber((farvox.storage.get(key) or "0"):match("%d+$")) + count
    if held >= 0 then farvox.storage.set(key, key .. " " .. held) end
    return held >= 0
end

farvox.follow("chat", function(event)
    local player, verb, item, count = event.player, event.text:match("(%a+) (%S+) (%d+)")
    local stack = { item = item, count = tonumber(count) }
    if verb == "deposit" and player:take(stack) then
        add(item, stack.count)
        add("deposits", 1)
    elseif verb == "withdraw" and add(item, -stack.count) then
        player:give_or_drop(stack)
    elseif verb == "lift" then
        farvox.start_block_timer(winch, 0.3)
    end
end)

farvox.behaviour("winch", { on_timer = function()
    local from, way = low, 1
    if farvox.block_name(high) ~= "air" then from, way = high, -1 end
    if farvox.block_name(from) == "chest" and farvox.move_blocks(winch, { from }, { x = 0, y = way, z = 0 }) then
        add("lifts", 1)
    end
end })

local function unload(mule)
    local item, count = (farvox.entity_data(mule, "load") or ""):match("(%S+) (%d+)")
    farvox.set_entity_data(mule, "load", nil)
    return item and { item = item, count = tonumber(count) }
end

farvox.creature("mule", {
    every = 1,
    think = function(mule)
        if farvox.difficulty() == "peaceful" then return mule:stop() end
        mule:walk_to { x = yard.x + math.random(-2, 2), y = yard.y, z = yard.z + math.random(-2, 2) }
    end,
    use = function(mule, player)
        local load = unload(mule)
        if load then player:give_or_drop(load) end
        if player:take("2 birch_planks") then
            farvox.set_entity_data(mule, "load", "birch_planks 2")
            add("loads", 1)
        end
    end,
    death = function(mule)
        local load = unload(mule)
        if load then assert(farvox.drop(mule.position, load)) end
        add("deaths", 1)
    end,
})

farvox.every(1, function()
    if farvox.difficulty() ~= "peaceful" and #farvox.players_near(yard, 8) > 0
        and #farvox.entities_near(yard, 16, "mule") < 2 then
        farvox.spawn("mule", yard)
    end
end)
)lua"}};

} // namespace farvox
