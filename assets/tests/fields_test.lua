local crops = require("homestead.crops")
local helpers = require("tests.helpers")
local test = farvox.test
local at, carried, settler = helpers.at, helpers.carried, helpers.settler

local FIELD, PLANT = at(2, -1, 0), at(2, 0, 0)

local function is_wet(pos)
    return farvox.block_property(pos, "wet")
end

local function ripen(pos)
    for _ = 1, 3 do
        if farvox.block_timer(pos) then
            farvox.start_block_timer(pos, 0.05)
        end
        farvox.wait(0.15)
    end
end

test.case("each crop is sown, ripens, and grows again after a harvest", function()
    local ada, player = settler("ada")
    local deeds = helpers.deeds()
    farvox.set_block(FIELD, "farmland")
    test.equal(#crops, 6)
    for _, crop in ipairs(crops) do
        player:set_slots({ crop.seed })
        assert(ada:use_item(crop.seed, FIELD))
        test.equal({ farvox.block(PLANT), carried(player) }, { crop.name .. "_crop[stage=0]", {} })
        assert(not ada:use(PLANT))
        ripen(PLANT)
        test.equal({ farvox.block(PLANT), farvox.block_timer(PLANT) }, { "ripe_" .. crop.name })
        assert(ada:use(PLANT))
        farvox.wait(0.1)
        assert(player:count(crop.name) >= crop.yield[1] and farvox.block_timer(PLANT))
        test.equal({ farvox.block_name(PLANT), deeds },
            { crop.name .. "_crop", { sow = crop.name, harvest = crop.name } })
        farvox.set_block(PLANT, "air")
    end
end)

test.case("tilling wild ground turns up every seed, and earth none", function()
    local ada, player = settler("ada", { "crystal_hoe" })
    local function till_nine(ground)
        farvox.fill(at(1, -1, -1), at(3, -1, 1), ground)
        assert(ada:use_item("crystal_hoe", FIELD))
        farvox.wait(0.2)
    end
    till_nine("dirt")
    test.equal({ #farvox.find_blocks(at(-5, -1, -5), at(5, -1, 5), "farmland"), player:slot(1).wear, carried(player) },
        { 9, 9, { crystal_hoe = 1 } })
    for _, crop in ipairs(crops) do
        while player:count(crop.seed) == 0 do
            till_nine("grass")
        end
    end
end)

test.case("a crop grows by itself while its farmer is away, across a restart, and slowly when dry", function()
    local ada = settler("ada", { "2 carrot" })
    farvox.set_block(FIELD, "farmland")
    farvox.set_block(at(-2, -1, 0), "farmland")
    farvox.set_block(at(6, -1, 0), "water")
    assert(ada:use_item("carrot", FIELD) and ada:use_item("carrot", at(-2, -1, 0)))
    farvox.wait(0.2)
    test.equal({ is_wet(FIELD), is_wet(at(-2, -1, 0)) }, { true, false })
    ada:leave()
end, function()
    farvox.wait(155)
    assert(not farvox.is_loaded(at(-2, 0, 0)))
    test.equal({ farvox.block(PLANT), farvox.block(at(-2, 0, 0)) }, { "carrot_crop[stage=1]", "carrot_crop[stage=0]" })
end)

test.case("water wets the fields within four blocks while it is there, and a bucket for a while", function()
    local ada, player = settler("ada", { "water_bucket", "carrot", "compost" })
    farvox.fill(FIELD, at(9, -1, 0), "farmland")
    farvox.set_block(at(10, -1, 0), "water")
    farvox.wait(0.2)
    test.equal({ is_wet(at(6, -1, 0)), is_wet(at(5, -1, 0)) }, { true, false })
    farvox.set_block(at(10, -1, 0), "stone")
    farvox.wait(0.2)
    assert(not is_wet(at(6, -1, 0)))

    assert(ada:use_item("carrot", FIELD) and ada:use_item("compost", PLANT))
    local dry_seconds = farvox.block_timer(PLANT)
    assert(ada:use_item("water_bucket", PLANT))
    test.equal({ is_wet(at(4, -1, 0)), is_wet(at(5, -1, 0)), farvox.block(PLANT), carried(player) },
        { true, false, "carrot_crop[stage=1]", { bucket = 1 } })
    assert(farvox.block_timer(PLANT) < dry_seconds / 2.5)
    farvox.start_block_timer(FIELD, 0.05)
    farvox.wait(0.2)
    assert(not is_wet(FIELD))
end)

test.case("a sickle reaps nine plants", function()
    local ada, player = settler("ada", { "sickle" })
    farvox.fill(at(2, -1, -2), at(4, -1, 2), "farmland")
    farvox.fill(at(2, 0, -2), at(4, 0, 2), "ripe_flax")
    assert(ada:use(at(3, 0, 0)))
    test.equal({ #farvox.find_blocks(at(2, 0, -2), at(4, 0, 2), "flax_crop"), player:slot(1).wear }, { 9, 1 })
end)

test.case("a bucket carries water and lava", function()
    local ada, player = settler("ada", { "stick", "bucket" })
    for _, liquid in ipairs({ "water", "lava" }) do
        farvox.set_block(FIELD, liquid)
        farvox.set_block(at(-2, -1, 0), "air")
        assert(ada:use_item("bucket", FIELD))
        test.equal({ farvox.block(FIELD), player:slot(2).item }, { "air", liquid .. "_bucket" })
        assert(liquid == "water" or not ada:use_item("lava_bucket", at(0, -1, 0)))
        assert(ada:use_item(liquid .. "_bucket", at(-2, -1, 0)))
        test.equal({ farvox.block(at(-2, -1, 0)), player:slot(2).item }, { liquid .. "[level=0]", "bucket" })
    end
    farvox.set_block(FIELD, "oak_fence[waterlogged=true]")
    assert(ada:use_item("bucket", FIELD))
    test.equal(farvox.block_property(FIELD, "waterlogged"), false)

    local _, bob = settler("bob")
    bob:teleport(at(0, 0, 5))
    assert(player:give("lava_bucket"))
    test.equal({ ada:use_item("lava_bucket", at(0, -1, 3)) }, { false, "It could burn bob." })
    bob:teleport(at(0, 0, 20))
    local sheep = assert(farvox.spawn("sheep", at(0, 0, 5), { owner = bob }))
    test.equal({ ada:use_item("lava_bucket", at(0, -1, 3)) }, { false, "It could burn bob's sheep." })
    sheep:remove()
    assert(ada:use_item("lava_bucket", at(0, -1, 3)))
end)

local function lay_out_a_farm()
    farvox.set_block(FIELD, "farmland")
    farvox.set_block(at(2, -1, 1), "farmland")
    farvox.set_block(at(2, 0, 1), "ripe_melon")
    farvox.set_block(at(0, -1, 2), "lava")
    farvox.set_block(at(0, -1, -3), "air")
    farvox.wait(0.2)
    return farvox.read_box(at(-4, -1, -4), at(4, 0, 4))
end

local KIT = { "stone_hoe", "barley_seeds", "bucket", "water_bucket" }

local function work_the_farm(tester)
    return {
        (tester:use_item("stone_hoe", at(-2, -1, 0))),
        (tester:use_item("barley_seeds", FIELD)),
        (tester:use(at(2, 0, 1))),
        (tester:use_item("bucket", at(0, -1, 2))),
        (tester:use_item("water_bucket", at(0, -1, -3))),
    }
end

test.case("nothing is tilled, sown, picked, dipped or poured in another's region", function()
    local bob, player = settler("bob", KIT)
    local before, items = lay_out_a_farm(), player:slots()
    assert(test.command("protect farm -9 -9 -9 9 9 9"))
    test.equal(work_the_farm(bob), { false, false, false, false, false })
    test.equal({ farvox.read_box(at(-4, -1, -4), at(4, 0, 4)), player:slots() }, { before, items })
end)

test.case("a rollback takes back all of it, with the items", function()
    local bob, player = settler("bob", KIT)
    local before, items = lay_out_a_farm(), carried(player)
    test.equal(work_the_farm(bob), { true, true, true, true, true })
    for _ = 1, 3 do
        assert(player:give("compost") and bob:use_item("compost", PLANT))
    end
    items.compost = 3
    helpers.roll_back("bob")
    for number, block in ipairs(farvox.read_box(at(-4, -1, -4), at(4, 0, 4))) do
        test.equal({ number, block }, { number, before[number] })
    end
    test.equal(carried(player), items)
end)
