-- Weapons, shields and armour. The engine judges blows and flies shots; here is what sets each item apart.
require("fighting.feedback")
require("fighting.swords")
require("fighting.shooting")
require("fighting.armour")
