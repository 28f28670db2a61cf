local bank = require("bank")
require("commands")
require("wages")
require("stall.block")

farvox.export("balance", bank.balance)
farvox.export("pay", bank.pay)
farvox.export("charge", bank.charge)
farvox.export("reward", bank.reward)
