-- A generated village of each style: its streets, its doors and beds, and its people's day.

local names = require("exploring.names")
local person = require("villages.person")
local rumours = require("villages.rumours")
local styles = require("villages.styles")
local vector = require("common.vector")
local village = require("villages.village")
local walking = require("villages.walking")

local test, equal = farvox.test, farvox.test.equal

local WORLD = { terrain = "default", seed = 1 }
local MONSTER_LIGHT = 3
local SIDES = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

local BEDS = {}
for _, name in ipairs(farvox.blocks()) do
    BEDS[#BEDS + 1] = name:find("_bed$") and name .. "[part=foot]" or nil
end

local function shifted(cell, x, y, z)
    return { x = cell.x + x, y = cell.y + y, z = cell.z + z }
end

local function key(cell)
    return cell.x .. " " .. cell.y .. " " .. cell.z
end

--- Ada stands on the square at that hour. From now on nobody gets anywhere but on foot.
local function visit(kind, hour, beforehand)
    local place = assert(farvox.places.nearest({ x = 0, y = 0, z = 0 }, kind), kind)
    if beforehand then
        beforehand(place)
    end
    local plan, ada = village.plan(place), assert(test.join("ada"))
    farvox.set_time_of_day(hour / 24)
    ada.player:teleport(vector.feet_in(plan.gather[1].pos))
    farvox.wait(4)
    local appear_at = walking.appear_at
    walking.appear_at = function(entity, self, spot)
        local way = vector.distance(entity.position, vector.feet_in(spot.pos))
        assert(way < 2, ("the %s is stuck %.0f blocks from %s"):format(self.calling, way, key(spot.pos)))
        return appear_at(entity, self, spot)
    end
    local people = farvox.entities_near(place.origin, 100, "villager")
    assert(#people >= 8, #people)
    return place, ada, people
end

local function until_all(people, is_done)
    local deadline, late = farvox.now() + 100, people
    while #late > 0 do
        assert(farvox.now() < deadline, ("the %s is at %s"):format(person.of(late[1]).calling, key(late[1].position)))
        farvox.wait(0.5)
        local waited_for = late
        late = {}
        for _, entity in ipairs(waited_for) do
            late[#late + 1] = not is_done(person.of(entity)) and entity or nil
        end
    end
end

local function is_clear(cell)
    local block = farvox.block(cell)
    return not farvox.block_info(block).solid or block:find("open=true") ~= nil or block:find("_carpet") ~= nil
end

--- Adds the cells of a house to which one as tall as a player can walk or climb from its doorstep.
--- Gives how far above it the highest is.
local function explore(reached, doorstep)
    local queue = { village.ahead(doorstep) }
    reached[key(doorstep.pos)] = true
    local function try(cell, over)
        local is_held = not is_clear(shifted(cell, 0, -1, 0)) or farvox.block_info(shifted(cell, 0, -1, 0)).climbable
        if not reached[key(cell)] and is_held and is_clear(cell) and is_clear(shifted(cell, 0, 1, 0))
            and (not over or is_clear(over)) then
            reached[key(cell)], queue[#queue + 1] = true, cell
        end
    end
    for _, cell in ipairs(queue) do
        try(shifted(cell, 0, 1, 0))
        for _, side in ipairs(SIDES) do
            try(shifted(cell, side[1], 0, side[2]))
            if farvox.block_name(shifted(cell, side[1], 0, side[2])):find("_stairs") then
                try(shifted(cell, side[1], 1, side[2]), shifted(cell, 0, 2, 0))
            end
        end
    end
    local highest = 0
    for _, cell in ipairs(queue) do
        highest = math.max(highest, cell.y - doorstep.pos.y)
    end
    return highest
end

local function check_doors_and_beds(place, ada)
    local reached, beds, count, highest = {}, {}, 0, 0
    for _, doorstep in pairs(village.plan(place).doors) do
        local door = village.ahead(doorstep)
        assert(farvox.block_name(door):find("_door$"), key(door))
        ada.player:teleport(vector.feet_in(doorstep.pos))
        farvox.wait(0.2)
        assert(ada:walk_to(village.ahead({ pos = door, facing = doorstep.facing })), key(door))
        highest = math.max(highest, explore(reached, doorstep))
        for _, bed in ipairs(farvox.find_blocks(shifted(door, -7, 0, -7), shifted(door, 7, 5, 7), BEDS)) do
            beds[key(bed)] = bed
        end
    end
    for name, bed in pairs(beds) do
        local is_reached = false
        for _, side in ipairs(SIDES) do
            is_reached = is_reached or reached[key(shifted(bed, side[1], 0, side[2]))]
        end
        assert(is_reached, "the bed at " .. name)
        count = count + 1
    end
    assert(count >= 12, count)
    assert(highest >= 7, "the landmark cannot be climbed")
end

local function check_pens(place)
    for _, spot in ipairs(farvox.places.spots(place, "animal")) do
        for _, animal in ipairs(farvox.entities_near(spot.pos, 100, spot.creature)) do
            local _, home = farvox.places.of(animal)
            assert(not home or vector.distance(animal.position, home.pos) < 12, animal.kind .. " has got out")
        end
    end
end

for name in pairs(styles) do
    test.case(name .. " villagers walk to work, to the square and home, and every bed is in reach", WORLD, function()
        local place, ada, people = visit(name .. "_village", 1)
        until_all(people, function(self) return self.in_bed end)

        farvox.set_time_of_day(7 / 24)
        until_all(people, function(self) return self.at and self.at.name == "work" or self.calling == "child" end)
        farvox.set_time_of_day(17.8 / 24)
        until_all(people, function(self) return self.at and self.at.name == "gather" end)

        farvox.set_time_of_day(21 / 24)
        until_all(people, function(self) return self.in_bed end)

        check_pens(place)
        check_doors_and_beds(place, ada)
    end)
end

-- All but the scout's, who has yet to go to bed.
local function build_over_homes(place)
    for _, spot in ipairs(farvox.places.spots(place, "villager")) do
        if spot.data.trade ~= "scout" then
            farvox.fill(spot.pos, shifted(spot.pos, 0, 2, 0), "stone")
        end
    end
end

-- All styles have the same streets, and the dimmest lamp is one step weaker than this style's.
local function check_lamps(place)
    local paths = 0
    for x = place.from.x, place.to.x do
        for _, path in ipairs(farvox.find_blocks({ x = x, y = place.from.y, z = place.from.z },
            { x = x, y = place.to.y, z = place.to.z }, "path")) do
            assert(select(2, farvox.light(shifted(path, 0, 1, 0))) > MONSTER_LIGHT + 1, "dark at " .. key(path))
            paths = paths + 1
        end
        farvox.wait()
    end
    assert(paths > 200, paths)
end

test.case("a village is marked and lit; its people outlast a griefer, tell the way and mind a door", WORLD, function()
    local place, ada, people = visit("timber_village", 18, build_over_homes)
    assert(ada.markers[village.name(place)])
    check_lamps(place)

    local scout
    for _, entity in ipairs(people) do
        scout = person.of(entity).calling == "scout" and entity or scout
    end
    ada.player:teleport(scout.position)
    farvox.wait(0.2)
    assert(ada:use_entity(scout) and ada:press("page", { page = "way" }))
    local told = rumours.known_to(person.of(scout))[1]
    assert(told.id ~= place.id and ada:press("way " .. told.id))
    assert(ada.form.text:find("Go about " .. rumours.way(place.origin, told), 1, true), ada.form.text)
    farvox.wait(0.2)
    assert(vector.distance(ada.markers[names.of(told)], told.origin) < 1)
    ada:close()

    local door = village.ahead(village.plan(place).doors[person.of(scout).home.piece])
    farvox.set_block_properties(door, { open = false })
    farvox.set_time_of_day(21 / 24)
    until_all({ scout }, function(self) return self.in_bed end)
    farvox.wait(7)
    equal(farvox.block_property(door, "open"), false)
    farvox.set_time_of_day(7 / 24)
    until_all({ scout }, function(self) return self.at and self.at.name == "work" end)
end)
