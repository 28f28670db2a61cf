-- Accounts, and the only code that changes a balance. Each change is checked first, so it is whole or not made.
-- An account has a number, since a player's name can change while a stall goes on paying them.
local bank = { MOST = 1000000000 }

---@type table<integer, Player> who last joined with each account
local seen = {}

---@alias Holder Player|string|integer a player, their name, or an account's number

---@param amount integer
---@return string
function bank.coins(amount)
    return amount == 1 and "1 coin" or amount .. " coins"
end

---Opens the account if they have none yet.
---@param holder Holder
---@return integer
function bank.account(holder)
    if type(holder) == "number" then
        return holder
    end
    ---@cast holder Player|string
    local account = farvox.player_data(holder, "account")
    if not account then
        account = (farvox.storage.get("accounts") or 0) + 1
        assert(farvox.set_player_data(holder, "account", account), "nobody of that name has ever joined")
        farvox.storage.set("accounts", account)
    end
    return account
end

---@param holder Holder
---@return integer
function bank.balance(holder)
    return farvox.storage.get("balance:" .. bank.account(holder)) or 0
end

---The holder of an account, if they are online.
---@param account integer
---@return Player?
function bank.player(account)
    local player = seen[account]
    return player and player.online and bank.account(player) == account and player or nil
end

---@param player Player
local function show_balance(player)
    player:set_hud("coins", { text = "Coins", value = tostring(bank.balance(player)), item = "coin", colour = "gold" })
end

---@param holder Holder
---@param change integer
local function add(holder, change)
    local account = bank.account(holder)
    farvox.storage.set("balance:" .. account, bank.balance(account) + change)
    local player = bank.player(account)
    if player then
        show_balance(player)
    end
end

---Why a payment cannot be made, or nil if it can.
---@param from Holder? nil for new coins
---@param to Holder? nil for coins that leave the game
---@param amount integer
---@return string?
function bank.refusal(from, to, amount)
    assert(math.type(amount) == "integer" and amount > 0, "an amount must be an integer above 0")
    if from and bank.balance(from) < amount then
        return ("That takes %s, and you have %d."):format(bank.coins(amount), bank.balance(from))
    elseif to and amount > bank.MOST - bank.balance(to) then
        return "That account is full."
    end
end

---@param from Holder?
---@param to Holder?
---@param amount integer
---@return boolean done
---@return string? why
local function move(from, to, amount)
    local why = bank.refusal(from, to, amount)
    if why then
        return false, why
    end
    if from then
        add(from, -amount)
    end
    if to then
        add(to, amount)
    end
    return true
end

---@param from Holder
---@param to Holder
---@param amount integer
---@return boolean done
---@return string? why
function bank.pay(from, to, amount)
    return move(assert(from, "no payer"), assert(to, "no payee"), amount)
end

---@param holder Holder
---@param amount integer
---@return boolean done
---@return string? why
function bank.charge(holder, amount)
    return move(assert(holder, "no payer"), nil, amount)
end

---@param holder Holder
---@param amount integer
---@return boolean done
---@return string? why
function bank.reward(holder, amount)
    return move(nil, assert(holder, "no payee"), amount)
end

---@param player Player
local function welcome(player)
    seen[bank.account(player)] = player
    show_balance(player)
end

farvox.follow("join", function(event)
    welcome(event.player)
end)
for _, player in ipairs(farvox.players()) do
    welcome(player)
end

return bank
