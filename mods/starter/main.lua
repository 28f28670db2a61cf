-- This runs when the mod loads. Edit it, and type `reload starter` in the server's console.

---@return integer
local function rings()
    return farvox.storage.get("rings") or 0
end

farvox.behaviour("bell", {
    on_use = function(event)
        farvox.storage.set("rings", rings() + 1)
        farvox.play_sound("pickup", { pos = event.pos })
        event.player:show_title("Ring " .. rings() .. "!")
    end,
})

farvox.on("place", function(event)
    if event.block == "starter:bell" and event.pos.y < -100 then
        return false, "Nobody would hear it down here."
    end
end)

farvox.command("starter", { help = "Counts the rings of all bells", role = "builder" }, function()
    return "Rings so far: " .. rings()
end)
