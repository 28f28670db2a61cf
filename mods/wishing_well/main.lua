-- The base game names the well to whoever finds it, and marks it on their map.

farvox.follow("enter_place", function(event)
    if event.place.kind == "wishing_well:well" then
        event.player:set_health(20)
        farvox.particles("dawn_motes", event.player.position)
    end
end)
