-- Levers, buttons and plates. The last two start their timer in `on_change`, so a pasted one springs back as well.
local BUTTON_SECONDS, PLATE_SECONDS, STEP_SECONDS = 1.5, 0.5, 0.1

---@param pos Vector
---@param on boolean
local function switch(pos, on)
    farvox.set_block_properties(pos, { on = on })
    farvox.play_sound("click", { pos = pos, pitch = on and 1.2 or 0.8 })
end

---@param name string
---@param seconds number
---@return Behaviour
local function springs_back(name, seconds)
    return {
        on_change = function(event)
            if event.block == name and farvox.block_property(event.state, "on") then
                farvox.start_block_timer(event.pos, seconds)
            end
        end,
        on_timer = function(event)
            switch(event.pos, false)
        end,
    }
end

-- A lever needs no code: it `toggles`.

local button = springs_back("circuits:button", BUTTON_SECONDS)
button.on_use = function(event)
    switch(event.pos, true)
end
farvox.behaviour("button", button)

farvox.behaviour("plate", springs_back("circuits:plate", PLATE_SECONDS))

-- A plate gives way only to those who could press a button in its place.
farvox.every(STEP_SECONDS, function()
    for _, player in ipairs(farvox.players()) do
        local feet = player.position
        if player.on_ground and farvox.block_name(feet) == "circuits:plate" and farvox.may_build(player, feet) then
            if not farvox.block_property(feet, "on") then
                switch(feet, true)
            end
            farvox.start_block_timer(feet, PLATE_SECONDS)
        end
    end
end)
