-- Moves items within a copy of a container's slots, where only some of the slots may be used.

---@alias Slots table<integer, Stack>

local slots = {}

---@param stack Stack
---@return boolean
function slots.is_plain(stack)
    return not (stack.name or stack.data or stack.sealed or stack.wear)
end

---@param stacks Slots
---@return Slots
function slots.copy(stacks)
    local copy = {}
    for number, stack in pairs(stacks) do
        copy[number] = {}
        for key, value in pairs(stack) do
            copy[number][key] = value
        end
    end
    return copy
end

---@param stacks Slots
---@param numbers integer[]
---@return table<string, integer> by item
function slots.count(stacks, numbers)
    local counts = {}
    for _, number in ipairs(numbers) do
        local stack = stacks[number]
        if stack then
            counts[stack.item] = (counts[stack.item] or 0) + stack.count
        end
    end
    return counts
end

-- The items must be there.
---@param stacks Slots
---@param numbers integer[]
---@param items Stack
function slots.remove(stacks, numbers, items)
    local lacking = items.count or 1
    for _, number in ipairs(numbers) do
        local stack = stacks[number]
        if stack and stack.item == items.item then
            local share = math.min(lacking, stack.count)
            lacking = lacking - share
            stack.count = stack.count - share
            stacks[number] = stack.count > 0 and stack or nil
        end
    end
    assert(lacking == 0)
end

-- Tops up plain stacks, and then fills empty slots. If that gives false, a part may have gone in.
---@param stacks Slots
---@param numbers integer[]
---@param items Stack
---@return boolean
function slots.add(stacks, numbers, items)
    local left, most = items.count or 1, farvox.item(items.item).max_stack
    for _, number in ipairs(numbers) do
        local stack = stacks[number]
        if stack and stack.item == items.item and slots.is_plain(stack) then
            local share = math.min(left, math.max(most - stack.count, 0))
            stack.count, left = stack.count + share, left - share
        end
    end
    for _, number in ipairs(numbers) do
        if left > 0 and not stacks[number] then
            stacks[number] = { item = items.item, count = math.min(left, most) }
            left = left - stacks[number].count
        end
    end
    return left == 0
end

return slots
