-- Every chest of a place can be reached from its entrance, and left again, without digging or building.
-- Beacons and villages have tests of their own.

local test = farvox.test

local SEEDS = { 1 }
local SIDES = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }
local CELLS_A_TICK = 300

---@alias Footing "open"|"hold"|"floor"|"barrier" passed through; climbed or swum in; stood on; none of those

---@type table<string, Footing> by a block's state
local footings = setmetatable({}, {
    __index = function(known, state)
        local info = farvox.block_info(state)
        if info.name == "lava" or info.name:find("_fence$") or info.name:find("_wall$") then
            known[state] = "barrier"
        elseif info.climbable or info.liquid or not info.solid and state:find("waterlogged=true") then
            known[state] = "hold"
        else
            local is_thin = info.name:find("_carpet$") or info.name == "snow_layer"
            known[state] = info.solid and not is_thin and "floor" or "open"
        end
        return known[state]
    end,
})

local function key_of(x, y, z)
    return (x << 40) + (z << 12) + y
end

-- The moves of a body two cells high. Each can be made backwards too, so a way in is a way out.
local function walker(place)
    local cache = {}
    local function at(x, y, z)
        local key = key_of(x, y, z)
        cache[key] = cache[key] or footings[farvox.block({ x = x, y = y, z = z })]
        return cache[key]
    end
    local function is_clear(x, y, z)
        local footing = at(x, y, z)
        return footing == "open" or footing == "hold"
    end
    local function can_stay(x, y, z)
        local from, to = place.from, place.to
        return x >= from.x and x <= to.x and z >= from.z and z <= to.z and y >= from.y and y <= to.y + 1
            and is_clear(x, y, z) and is_clear(x, y + 1, z) and (at(x, y, z) == "hold" or at(x, y - 1, z) == "floor")
    end
    return function(x, y, z, visit)
        for rise = -1, 1 do
            if rise ~= 0 and can_stay(x, y + rise, z) then
                visit(x, y + rise, z)
            end
            for _, side in ipairs(SIDES) do
                local x2, z2 = x + side[1], z + side[2]
                if can_stay(x2, y + rise, z2)
                    and (rise == 0 or rise > 0 and is_clear(x, y + 2, z) or rise < 0 and is_clear(x2, y + 1, z2)) then
                    visit(x2, y + rise, z2)
                end
            end
        end
    end
end

-- Searches from `goal` until it meets a cell that is known to join the entrance, and adds its own cells to those.
-- It takes the nearest cell to the entrance first, so that it need not cover all the ground above a dungeon.
local function joins(moves, goal, entrance, joined)
    local seen, queues, nearest, waiting, has_met = {}, {}, math.maxinteger, 0, false
    local function visit(x, y, z)
        local key = key_of(x, y, z)
        has_met = has_met or joined[key] ~= nil
        if not seen[key] then
            local distance = math.abs(x - entrance.x) + math.abs(y - entrance.y) + math.abs(z - entrance.z)
            seen[key], nearest, waiting = true, math.min(nearest, distance), waiting + 1
            queues[distance] = { x, y, z, queues[distance] }
        end
    end
    moves(goal.x, goal.y, goal.z, visit)
    local steps = 0
    while waiting > 0 and not has_met do
        while not queues[nearest] do
            nearest = nearest + 1
        end
        local cell = queues[nearest]
        queues[nearest], waiting, steps = cell[4], waiting - 1, steps + 1
        moves(cell[1], cell[2], cell[3], visit)
        if steps % CELLS_A_TICK == 0 then
            farvox.wait()
        end
    end
    for key in pairs(has_met and seen or {}) do
        joined[key] = true
    end
    return has_met
end

local function words(pos)
    return ("%d %d %d"):format(pos.x, pos.y, pos.z)
end

---@param place Place
---@param faults string[]
local function inspect(place, faults)
    local entrance = farvox.places.spots(place, "entrance")[1].pos
    local moves, joined, chests = walker(place), { [key_of(entrance.x, entrance.y, entrance.z)] = true }, 0
    for _, spot in ipairs(farvox.places.spots(place)) do
        local fault
        if (spot.loot or spot.name == "guardian") and not joins(moves, spot.pos, entrance, joined) then
            fault = "cannot be reached"
        elseif spot.loot and not (farvox.container(spot.pos) and next(farvox.container(spot.pos):slots())) then
            fault = "is empty"
        end
        faults[#faults + 1] = fault and ("%s: the %s at %s %s"):format(place.kind, spot.name, words(spot.pos), fault)
        chests = chests + (spot.loot and 1 or 0)
        farvox.wait()
    end
    faults[#faults + 1] = chests == 0 and place.kind .. " holds nothing" or nil
end

for _, seed in ipairs(SEEDS) do
    test.case("every place's loot can be reached, on seed " .. seed, { terrain = "default", seed = seed },
        function()
            local faults, kinds = {}, 0
            for _, kind in ipairs(farvox.places.kinds()) do
                if not (kind.tags.beacon or kind.tags.village) then
                    local place = farvox.places.nearest({ x = 0, y = 0, z = 0 }, kind.name)
                    inspect(assert(place, "there is no " .. kind.name), faults)
                    kinds = kinds + 1
                end
            end
            assert(kinds >= 20)
            assert(#faults == 0, table.concat(faults, "\n"))
        end)
end

test.case("a chest far from everyone can be read", { terrain = "default", seed = 1 }, function()
    local camp = assert(farvox.places.nearest({ x = 0, y = 0, z = 0 }, "camp"))
    assert(next(farvox.container(farvox.places.spots(camp, "chest")[1].pos):slots()))
end)
