local bank = require("bank")

local WHOM = { name = "player", type = "name" }
local AMOUNT = { name = "amount", type = "integer", min = 1, max = bank.MOST }

farvox.command("balance", { help = "tells how many coins you have", role = "visitor" }, function(player)
    if not player then
        return false, "The console has no account."
    end
    return ("You have %s."):format(bank.coins(bank.balance(player)))
end)

farvox.command("pay", {
    help = "gives some of your coins to someone, also if they are away",
    role = "visitor",
    args = { WHOM, AMOUNT },
}, function(player, args)
    if not player then
        return false, "The console has no account. Use `mint`."
    end
    local payee = args.player
    if payee == player then
        return false, "Those coins are yours already."
    end
    local paid, why = bank.pay(player, payee, args.amount)
    if not paid then
        return false, why
    end
    payee:tell(("%s paid you %s."):format(player.name, bank.coins(args.amount)))
    return ("You paid %s %s."):format(payee.name, bank.coins(args.amount))
end)

farvox.command("mint", { help = "makes new coins for someone", args = { WHOM, AMOUNT } }, function(_, args)
    local minted, why = bank.reward(args.player, args.amount)
    if not minted then
        return false, why
    end
    return ("%s now has %s."):format(args.player.name, bank.coins(bank.balance(args.player)))
end)
