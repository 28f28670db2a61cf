-- What farm animals give. Each holds one helping until it is taken, so nothing piles up.

local deeds = require("deeds")
local life = require("creatures.animals.life")
local moves = require("creatures.animals.moves")

---@class Product
---@field tool string? that takes it; otherwise any hand does
---@field seconds number until there is more
---@field waiting string what a player is told meanwhile, with a gap for how long
---@field part string? of the model, which shows while it is there
---@field on_young boolean? that part shows on the young too
---@field deed string
---@field sound string
---@field take fun(animal: Entity, player: Player): string?, string? gives what they got, or nil and why

local produce = {}

---@type Product
produce.wool = {
    tool = "shears", seconds = 300, part = "fleece", on_young = true, deed = "shear", sound = "shears_snip",
    waiting = "Its wool will have grown back in %s.",
    take = function(sheep, player)
        if not player:wear(player.held_slot) then
            return nil, "Your shears are blunt. Mend them first."
        end
        local wool = sheep.look.coat .. "_wool"
        player:give_or_drop({ item = wool, count = math.random(2, 3) })
        moves.emit(sheep, "tufts")
        return wool
    end,
}

---@type Product
produce.milk = {
    tool = "bucket", seconds = 180, deed = "milk", sound = "milk_squirt",
    waiting = "It will have milk again in %s.",
    take = function(_, player)
        if player.mode == "survival" then
            player:set_slot(player.held_slot, "milk_bucket")
        end
        return "milk_bucket"
    end,
}

---@type Product
produce.eggs = {
    seconds = 300, part = "nest", deed = "gather", sound = "pickup",
    waiting = "It will lay again in %s. It follows seeds.",
    take = function(_, player)
        player:give_or_drop("egg")
        return "egg"
    end,
}

local SOILS = { grass = true, dirt = true, forest_floor = true, moss = true, mud = true }

---@type Product
produce.mushrooms = {
    seconds = 420, deed = "gather", sound = "truffler_voice",
    waiting = "It will root for mushrooms again in %s. It follows carrots and apples.",
    take = function(truffler, player)
        local under = truffler.position
        under.y = under.y - 0.5
        if not SOILS[farvox.block_name(under)] then
            return nil, "A truffler finds mushrooms only in grass or earth."
        end
        player:give_or_drop({ item = "mushroom", count = math.random(1, 2) })
        moves.perform(truffler, truffler.memory, "eat", 2.6)
        moves.emit(truffler, "clods")
        return "mushroom"
    end,
}

--- A wild one is kept from then on, or it would have more at each visit.
---@param animal Entity
---@param mind AnimalMind
---@param player Player
---@return boolean|string, string?
function produce.collect(animal, mind, player)
    local product, record = mind.kind.product --[[@as Product]], mind.life
    if record.grown_at then
        return false, ("It is too young, and will be grown in %s."):format(life.wait_for(record.grown_at) or "a moment")
    end
    local wait = life.wait_for(record.ready_at)
    if wait then
        return false, product.waiting:format(wait)
    end
    if animal.wild then
        local kept, why = animal:keep()
        if not kept then
            return false, why
        end
    end

    local item, why = product.take(animal, player)
    if not item then
        return false, why
    end
    record.ready_at = farvox.world_time() + product.seconds
    life.save(animal, mind)
    moves.sound(animal, product.sound)
    deeds.done(player, product.deed, product.deed == "gather" and item or animal.kind)
    return ("%s, from the %s."):format(farvox.item(item).title, animal.kind)
end

return produce
