-- Trading with a villager, and the prices against the recipes.

local helpers = require("tests.helpers")
local market = require("villages.market")
local rumours = require("villages.rumours")
local styles = require("villages.styles")
local trades = require("villages.trades")

local test, equal = farvox.test, farvox.test.equal
local at, carried, settler = helpers.at, helpers.carried, helpers.settler

local FREE = { "oak_log", "cobblestone", "dirt", "sand", "gravel", "fibre" }

-- What digging a placed block gives, where that is something else.
local DUG = { coal_ore = "coal", crystal_ore = "crystal", stone = "cobblestone", reeds = "fibre" }

---@return Offer[]
local function every_offer()
    local all = {}
    for _, style in pairs(styles) do
        for calling, trade in pairs(trades) do
            for _, offer in ipairs(market.offers({ calling = calling, trade = trade, style = style })) do
                all[#all + 1] = offer
            end
        end
    end
    return all
end

--- The fewest coins for which each item can be had, by buying anywhere and crafting as often as one likes.
---@param offers Offer[]
---@return table<string, number>
local function cheapest(offers)
    local costs, recipes, has_fallen = {}, farvox.recipes(), true
    local function reach(item, cost)
        if cost < (costs[item] or math.huge) - 1e-6 then
            costs[item], has_fallen = cost, true
        end
    end
    for _, item in ipairs(FREE) do
        reach(item, 0)
    end
    for _, offer in ipairs(offers) do
        reach(offer.goods.item, offer.buying and offer.price / offer.goods.count or math.huge)
    end
    while has_fallen do
        has_fallen = false
        for _, recipe in ipairs(recipes) do
            local total = 0
            for _, input in ipairs(recipe.inputs) do
                local least = math.huge
                for _, item in ipairs(input.items) do
                    least = math.min(least, costs[item] or least)
                end
                total = total + least * input.count
            end
            reach(recipe.output.item, total / (recipe.output.count or 1))
        end
        for block, item in pairs(DUG) do
            reach(item, costs[block] or math.huge)
        end
        farvox.wait()
    end
    return costs
end

---@param offers Offer[]
---@return table<string, boolean> the items that sell for as much as they cost, or more
local function bargains(offers)
    local costs, found = cheapest(offers), {}
    for _, offer in ipairs(offers) do
        assert(farvox.item(offer.goods.item), offer.id)
        if not offer.buying and offer.price / offer.goods.count >= (costs[offer.goods.item] or math.huge) then
            found[offer.goods.item] = true
        end
    end
    return found
end

test.case("no buying, crafting and selling makes coins from nothing", function()
    local offers = every_offer()
    equal(bargains(offers), {})
    equal({ farvox.recipes({ makes = "coin" }), farvox.recipes({ uses = "coin" }) }, { {}, {} })

    -- It would find one that takes a recipe, and one that takes only wood.
    table.insert(offers, { id = "", buying = true, goods = { item = "gold_block", count = 1 }, price = 30 })
    table.insert(offers, { id = "", buying = false, goods = { item = "torch", count = 64 }, price = 1 })
    equal(bargains(offers), { gold_ingot = true, torch = true })
end)

---@param tester Tester
---@param page string
local function open(tester, page)
    local farmer = farvox.entities_near(at(0, 0, 0), 30, "villager")[1] or assert(farvox.spawn("villager", at(3, 0, 0)))
    tester.player:teleport(at(farmer.position.x - 2, 0, farmer.position.z))
    farvox.wait(0.2)
    assert(tester:use_entity(farmer))
    assert(page == "buy" or tester:press("page", { page = page }))
    return farmer
end

test.case("a day's stock is each player's own, outlasts a restart, and is back at dawn", function()
    assert(test.command("time noon"))
    local ada, player = settler("ada", { "64 barley" })
    local heard = helpers.deeds()
    open(ada, "sell")
    for _ = 1, 4 do
        equal({ ada:press("sell barley") }, { true, "You sell 12 barley for 2 coins." })
    end
    assert(ada.form.widgets["sell barley"].disabled and not ada:press("sell barley"))
    equal({ carried(player), heard.trade }, { { barley = 16, coin = 8 }, "barley" })

    local bob = settler("bob", { "12 barley" })
    open(bob, "sell")
    assert(bob:press("sell barley"))
end, function()
    local ada = test.join("ada")
    open(ada, "sell")
    assert(ada.form.widgets["sell barley"].disabled)

    farvox.set_time_of_day(0.26) -- as sleeping does
    open(ada, "sell")
    assert(ada:press("sell barley"))
    assert(ada:press("page", { page = "buy" }) and ada:press("buy iron_hoe"))
    equal(carried(ada.player), { barley = 4, coin = 2, iron_hoe = 1 })
end)

test.case("a deal that lacks coins or room, or is made from afar, changes nothing", function()
    local ada, player = settler("ada", { "3 coin" })
    local farmer = open(ada, "buy")
    assert(not ada:press("buy iron_hoe"))
    for slot = 2, 36 do
        player:set_slot(slot, "64 dirt")
    end
    assert(not ada:press("buy compost"))
    player:set_slot(2, nil)

    farmer:think_in(2)
    player:teleport(at(20, 0, 0))
    local done, why = ada:press("buy compost")
    assert(not done and why:find("too far away"), why)
    farvox.wait(3)
    equal({ ada.form, carried(player) }, { nil, { coin = 3, dirt = 34 * 64 } })
end)

test.case("nothing harms a villager, and one runs from a monster", function()
    local ada = settler("ada")
    local farmer = open(ada, "buy")
    ada:close()
    ada:hit(farmer)
    farmer:hurt(1000)
    assert(test.command("difficulty normal"))
    local from = farmer.position
    assert(farvox.spawn("wickwight", at(from.x + 3, 0, from.z)))
    farvox.wait(1.5)
    assert(farmer.exists and farmer.order == "flee")
end)

test.case("the way is told by the eight winds", function()
    equal(rumours.way(at(0, 0, 0), { origin = at(10, 0, -1010) }), "1,000 blocks north")
    equal(rumours.way(at(100, 0, 100), { origin = at(-200, 9, 400) }), "400 blocks south-west")
    equal(rumours.way(at(0, 0, 0), { origin = at(-8, 0, -1) }), "50 blocks west")
end)
