---@meta
-- For lua-language-server. `farvox-server mod types` writes this file from the bindings.

---@class AccessEvent
---@field player Player
---@field pos Vector

---@class AffectEvent
---@field from Vector # the block that acts, such as a piston
---@field pos Vector # the cell that it would change

---How a creature differs from the others of its kind.
---@class Appearance
---@field scale? number # of its model, from 0.25 to 4; its body stays as it is
---@field show? string[] # all of its optional parts that show
---@field coat? string # one of its kind's `coats`

---@class AreaEvent
---@field player Player
---@field area string # its name

---@class Armour
---@field slot integer # of a player's, from 37 to 40
---@field points integer

---An upright shaft of light.
---@class Beam
---@field pos Vector # of its foot; whole numbers stand for the middle of that cell
---@field colour? string # amber unless given
---@field height? number # up to 4,096 blocks, of which the last third fades; 1,000 unless given
---@field width? number # up to 64 blocks; 1 unless given. From afar it stays two pixels wide.
---@field rises? boolean # if it is new, those who are there see it climb from its foot

---What a block does.
---@class Behaviour
---@field on_use? fun(event: BlockUse): boolean|string|nil, string? # a player has used it, after it has toggled or opened; it may return a text for them, or `false` and why not
---@field on_change? fun(event: BlockChange) # it has come, gone or changed its properties, by anything
---@field on_neighbour_change? fun(event: BlockCall) # one of the six cells beside it has changed, by anything
---@field on_timer? fun(event: BlockCall) # its timer has run out
---@field public? boolean # `on_use` also runs for those who may not build there; for them the block neither toggles nor opens

---What a behaviour's function is told.
---@class BlockCall
---@field pos Vector
---@field block string # the name of the block that is there now
---@field state string # that block with its properties

---Changes that the mod has yet to hear of come as one.
---@class BlockChange
---@field pos Vector
---@field block string # the name of the block that is there now
---@field state string # that block with its properties
---@field old_block string # the name of the block that was there
---@field old_state string # that block with its properties

---@class BlockEvent
---@field player Player
---@field pos Vector
---@field block string # its name, such as `oak_stairs`
---@field state string # with its properties, such as `oak_stairs[facing=east,half=top]`

---What the data files say about a block in one of its states.
---@class BlockInfo
---@field name string # without its properties
---@field solid boolean # it stops bodies
---@field opaque boolean # it fills its cell, and stops light
---@field liquid boolean
---@field replaceable boolean # a player may build over it, as over air, water and grass
---@field blocks_sky boolean # it shades what is below
---@field climbable boolean
---@field light integer # that it gives off, from 0 to 15
---@field slots integer # of its container; 0 if it has none
---@field holds_text boolean # it is a sign
---@field dig_seconds number # by hand, in survival
---@field other_part? string # of a block of two cells: the side on which the other is, such as `up`
---@field category string # where the picker lists it
---@field family string # what the picker groups it with

---Of a block of two cells, `pos` is the part that was placed.
---@class BlockUse
---@field pos Vector
---@field block string # the name of the block that is there now
---@field state string # that block with its properties
---@field player Player

---How a build is put down. It is mirrored first.
---@class BuildOptions
---@field turn? integer # in degrees, clockwise as seen from above: a multiple of 90
---@field mirror? boolean # east and west change places
---@field air? boolean # with false, its air leaves what is there

---The world of a test.
---@class CaseOptions
---@field terrain? string # `flat` unless given, `default` or `void`
---@field seed? integer # 1 unless given

---@class ChatEvent
---@field player Player
---@field text string

---A chunk column that a player has claimed.
---@class Claim
---@field owner Player # who may be away
---@field key string # the owner's, in hexadecimal; it is what owns the land
---@field from Vector # the lowest corner, at the bottom of the world
---@field to Vector # the highest, which is included
---@field time integer # when it was claimed, in seconds since 1970

---@class ClaimEvent
---@field player Player
---@field from Vector # the column's lowest corner
---@field to Vector # the highest

---One argument of a command.
---@class CommandArgument
---@field name string # its key in `args`, and its label in `help`
---@field type? "word"|"text"|"integer"|"number"|"position"|"duration"|"player"|"name"|"block"|"item" # `word` unless given. `text` is the rest of the line, `duration` gives seconds, `player` a Player who is online, and `name` a Player who has ever joined
---@field optional? boolean # it may be left out, and is then nil
---@field min? number # of an `integer` or a `number`
---@field max? number
---@field choices? string[] # the only words that it may be
---@field complete? fun(): string[] # gives words to offer; `farvox.refresh_commands` asks it again

---How a command is typed, and by whom.
---@class CommandOptions
---@field help? string # one line for `help`
---@field role? "visitor"|"builder"|"moderator"|"admin" # the lowest that may use it; `admin` unless given
---@field args? CommandArgument[]
---@field effect? "reads"|"acts"|"stores" # `stores` unless given. With `acts` the answer does not wait for the disk, and with `reads` the line also stays out of the audit log
---@field group? string # the heading under which `help` names it; the mod's name unless given. The first form's counts
---@field aliases? string[] # other names for it, in lower case. The first form's count

---The slots of the block at one place, such as a chest.
---@class Container
---@field pos Vector # Where its block is.
---@field slot_count integer # How many slots there are. A player has 40: the first 9 are the hotbar, and the last 4 are worn on head, body, legs and feet. Only the methods that name slots reach those four.
local Container = {}

---@class CraftEvent
---@field player Player
---@field item string # what is made
---@field count integer # how many

---What a kind of creature does.
---@class CreatureCallbacks
---@field think? fun(entity: Entity) # its turn to decide, while a player is near; the first comes at once, and any waits while the mod is over its budget
---@field every? number # seconds between turns, in quarters; 0.25 unless given
---@field arrived? fun(entity: Entity) # its order has reached its goal
---@field stuck? fun(entity: Entity) # its order has got as far as it can
---@field use? fun(entity: Entity, player: Player): boolean|string|nil, string? # a player has used it; it may return a text for them, or false and why not
---@field hurt? fun(entity: Entity, event: EntityHarmEvent) # it has been hurt, perhaps to death
---@field death? fun(entity: Entity, event: EntityHarmEvent) # it has died, and is removed next
---@field landed? fun(entity: Entity, hit: ShotHit) # it was shot, and has met a block or a body

---@class DifficultyEvent
---@field mode string # as `farvox.mode()` now gives
---@field difficulty string # as `farvox.difficulty()` now gives

---@class EatEvent
---@field player Player
---@field item string # its name
---@field nourishes boolean # it has `food`, and the player is in survival above peaceful, so its effect is up to mods; otherwise it heals

---A creature or a drop. One entity is always the same value, so it can be compared and be a table's key. Once `exists`
---is false, all else but `id` is an error.
---@class Entity
---@field memory table # A table for the mod's own use, which is never saved, and is gone once the creature is not loaded.
---@field order? string # The name of the method that gave it the order that it has, or nil.
---@field walking boolean # Whether it has an order, and is not pausing in it.
---@field id integer # Never used twice in one world, so it can be stored.
---@field exists boolean # False once it is removed, and while no player is near enough to keep it loaded.
---@field kind string # Such as `ruby:beetle`, or `drop`.
---@field max_health integer # Its kind's `health`.
---@field item? string # The name of the item that a drop is, or that a creature holds.
---@field count integer # How many of that item.
---@field position Vector # The middle of its feet.
---@field velocity Vector # In blocks a second.
---@field yaw number # In degrees: 0 faces -Z, and 90 faces +X.
---@field on_ground boolean # Whether it stands on something.
---@field swimming boolean # Whether a liquid carries it.
---@field health integer # 0 for what cannot be hurt.
---@field name_tag string # Empty for none.
---@field wild boolean # Whether it is gone once no player is near. Nothing of a wild one is saved.
---@field home Vector # The middle of its herd, or else where it was made or loaded.
---@field hostile boolean # Its kind's `hostile`.
---@field owner? Player # The player who keeps it, who may be away; or nil.
---@field look Appearance # A copy, with every key but a `coat` that its kind lacks.
---@field rider? Player
---@field passenger? Player
local Entity = {}

---@class EntityEvent
---@field player Player
---@field entity Entity
---@field kind string # the entity's

---@class EntityHarmEvent
---@field entity Entity # which is hurt
---@field kind string # its kind
---@field pos Vector # of its feet
---@field amount integer # in points of health
---@field cause string # `blow`, `burning`, or what a mod gave
---@field player? Player # if a player did it
---@field attacker? Entity # if a creature did it

---@class EquipEvent
---@field player Player
---@field slot integer # 37 to 40: head, body, legs and feet
---@field item? string # that they now wear there
---@field old_item? string # that they wore

---@class FleeOptions
---@field distance? number # at which it feels safe; 16 blocks unless given
---@field speed? number # in blocks a second; its kind's `sprint_speed` unless given
---@field swim? boolean # whether the way may lead through water; by default, if its kind floats

---@class FollowOptions
---@field within? number # it stands still this near; 2 blocks unless given
---@field speed? number # in blocks a second; its kind's `walk_speed` unless given
---@field swim? boolean # whether the way may lead through water; by default, if its kind floats

---@class Form
---@field name? string # tells this mod's forms apart; by default its title
---@field title string
---@field container? Vector # the block whose slots it shows; it closes when that is out of reach
---@field widgets Widget[] # from top to bottom
---@field on_press? fun(player: Player, values: table<string, boolean|integer|number|string>, id: string): boolean|string|nil, string? # for the buttons that have none of their own
---@field on_close? fun(player: Player, cause: "dismissed"|"answered"|"closed"|"replaced"|"out_of_reach"|"left")

---A row of symbols, each of which stands for two points.
---@class Gauge
---@field value integer # from 0 to `max`
---@field max? integer # up to 20, which is the default
---@field icon? string|Stack # the item that is its symbol; without one, it is hearts above the player's own
---@field colour? string # of its hearts

---@class HarmEvent
---@field player Player # who is hurt
---@field amount integer # in points of health, of which a player has 20; after armour
---@field cause string # such as `fall`, `drowning` or `burning`
---@field attacker? Player # if it was a player
---@field creature? Entity # if it was a creature

---With an attacker, a player's shield, armour and grace count, and so does `pvp`.
---@class HarmOptions
---@field cause? string # a name for listeners and bots
---@field death? string # what follows a player's name if they die of it, such as `froze`; the attacker's name is added
---@field knockback? number # in blocks a second, away from the attacker
---@field attacker? Player|Entity

---A line with a value, then a bar, then rows. Each part may be left out.
---@class Hud
---@field text? string
---@field value? string # a text or a number, at its right
---@field colour? string
---@field area? "left"|"top"|"right" # unless given, `right` if it has rows, `top` if it has a bar, and otherwise `left`
---@field bar? number # how full it is, from 0 to 1
---@field item? string|Stack # whose icon it has
---@field rows? HudRow[] # as of a scoreboard
---@field seconds? number # after which it goes

---@class HudRow
---@field text? string
---@field value? string # a text or a number, at its right
---@field colour? string

---@class Ingredient
---@field name string # of an item, or of a group such as `planks`
---@field count integer
---@field items string[] # each item that will do

---What the data files say of an item.
---@class Item
---@field name string # in full, such as `ruby:rough_gem`
---@field title string # for players, such as `Rough gem`
---@field max_stack integer # how many fit in a slot
---@field block? string # the block that it places
---@field tier integer # of a tool; otherwise 0
---@field speed integer # how many times faster than a hand it digs what suits it
---@field heals integer # points of health, if it can be eaten; otherwise 0
---@field food integer # points of 20 that it fills above peaceful, where it then does not heal
---@field durability integer # the uses after which it is worn out; 0 if it does not wear
---@field weapon Weapon # a bare hand's, unless it has its own
---@field shot? Shot
---@field armour? Armour
---@field hold_seconds number # until it is fully drawn; otherwise 0

---What an item does. Each function returns nothing, a text for the player, or `false` and why.
---@class ItemBehaviour
---@field on_use? fun(event: ItemUse): boolean|string|nil, string? # the place button has gone down. Refused, a hold does not begin, and food is eaten instead.
---@field on_release? fun(event: ItemUse): boolean|string|nil, string? # it has come up, for `use = "hold"`; not if the item was put away meanwhile

---What an item's behaviour is told.
---@class ItemUse
---@field player Player
---@field item string # its name
---@field slot integer # counted from 1; in creative the item need not be there
---@field pos? Vector # within reach and in sight, but perhaps protected: ask `may_build`
---@field block? string # the name of the block there
---@field state? string # that block with its properties
---@field face? string # the side that is aimed at, such as `up` or `north`
---@field before? Vector # the cell on that side
---@field stack Stack # a copy of what is used
---@field seconds? number # on release, how long it was held

---@class JoinEvent
---@field player Player # for a guard they are not in the world yet, and have only a name
---@field key string # their public key, in hexadecimal
---@field is_bot boolean

---@class Keeping
---@field keep? boolean # `false` ends it when they leave or the mod reloads, as suits a round of a game

---Columns that stay in memory, until they are released or the mod stops.
---@class KeptArea
local KeptArea = {}

---A player, who may be away.
---@class KeyHolder
---@field name string
---@field key string # in hexadecimal

---Where a head is turned, in degrees.
---@class Look
---@field yaw number # 0 faces north (-Z), and 90 east (+X)
---@field pitch? number # from -90, down, to 90

---A place on the map.
---@class Marker
---@field pos Vector # whole numbers stand for the middle of that cell
---@field label? string
---@field colour? string
---@field icon? "pin"|"flag"|"star"|"home"|"bed"|"grave"|"beacon"|"tower"|"village"|"cave"|"ruin"|"ship"|"tree"|"skull"|"chest"|"question"|"person" # `pin` unless given
---@field horizon? boolean # it also shows on the compass, and in the world through anything, with its distance
---@field range? number # in blocks: from further away it is on the map alone
---@field keep? boolean # it is saved with the world, until it is removed
---@field reveal? number # in blocks, up to 4,096: the map is drawn this far around it
---@field seconds? number # after which it goes
---@field player? Player # whom it stands for. They are not shown it, and it moves with them for those who are near

---One entry of a choice or a list.
---@class Option
---@field id? string # the value when it is chosen; by default its text
---@field text? string
---@field detail? string # at its right, such as a price
---@field tooltip? string
---@field item? string|Stack # whose icon it has
---@field colour? string
---@field disabled? boolean

---@class ParticleOptions
---@field count? integer # from 1 to 256; the effect's own unless given
---@field velocity? Vector # on top of the effect's own, in blocks a second
---@field player? Player # the only one who sees it

---One that the seed has laid out. It is a copy, and can be stored.
---@class Place
---@field id string # the same for good
---@field kind string
---@field title string # its kind's, for players
---@field tags table<string, boolean> # `true` for each that its kind has
---@field style string # empty if it has none
---@field biome string # at its origin
---@field origin Vector # the cell 0, 0, 0 of its first piece
---@field from Vector # the lowest corner of the box around its pieces
---@field to Vector # the highest

---A `[[place]]` that this world has.
---@class PlaceKind
---@field name string
---@field title string # for players
---@field tags table<string, boolean> # `true` for each that it has
---@field guarded boolean # no player can change its pieces

---@class PlaceVisitEvent
---@field player Player
---@field place Place

---A person or a bot. One name is always the same value, so it can be compared and be a table's key.
---@class Player
---@field armour integer # The points of what they wear, up to 20. Each takes 4% off an attack.
---@field using? string # The name of the item that they hold up, such as a shield or a drawn bow.
---@field pvp boolean # Whether they may hurt, and be hurt by, others who may too.
---@field key string # Their public key, in hexadecimal, which their bots may share. It can be read while they are away.
---@field last_visit? integer # When their key was last here, as `farvox.unix_time` counts; nil if before visits were recorded. It can be read while they are away.
---@field name string # It can be read while they are away, as can `online`.
---@field id string # Stays the same if they take another name, so it is what to store of an owner. It can be read while they are away.
---@field online boolean # Whether they are in the world.
---@field form? string # The name of this mod's form that they have open.
---@field shows_forms boolean # False for a game or a bot of release 1.0, which shows no form, HUD or marker.
---@field slot_count integer # How many slots there are. A player has 40: the first 9 are the hotbar, and the last 4 are worn on head, body, legs and feet. Only the methods that name slots reach those four.
---@field lying boolean
---@field is_bot boolean
---@field unseen boolean # Whether they spectate. `farvox.players`, `player` and `players_near` then pass over them; tell nobody but staff that they are there.
---@field role "visitor"|"builder"|"moderator"|"admin"
---@field muted boolean # Whether a moderator has barred them from chat and signs. Show nobody else their words.
---@field position Vector # The middle of their feet.
---@field eye Vector # Where they see from.
---@field look Look
---@field direction Vector # Their look, as a vector of length 1.
---@field velocity Vector # In blocks a second.
---@field on_ground boolean
---@field flying boolean
---@field gliding boolean
---@field swimming boolean
---@field sneaking boolean
---@field mode "creative"|"survival"
---@field speed number # The factors of all mods together.
---@field health integer # Up to 20.
---@field bed? Vector # Where it was last set.
---@field held_slot integer # The slot in their hand, counted from 1.
---@field held? Stack # What is in their hand. In creative that is one of any item, which their inventory need not have.
---@field mount? Entity # What they ride.
local Player = {}

---@class PlayerEvent
---@field player Player

---@class PlayerFilter
---@field holding? string[] # only those who hold one of these items
---@field mode? "creative"|"survival" # only those who play in this mode

---What a ray met first. It has one of `block`, `player` and `entity`.
---@class RayHit
---@field point Vector # where exactly
---@field distance number
---@field block? string # its name; the next four come with it
---@field state? string # the block with its properties
---@field pos? Vector # its cell
---@field before? Vector # the cell in front of the face that was hit
---@field face? string # such as `up` or `north`
---@field player? Player
---@field entity? Entity

---@class RayOptions
---@field entities? boolean # with false, it passes through creatures and players
---@field ignore? Player|Entity # whom it passes through, such as the one whose eye it starts in

---@class Recipe
---@field output Stack
---@field inputs Ingredient[]
---@field station? string # that must be within reach, such as `furnace`
---@field seconds integer # that its station takes over it; 0 if it is made at once

---Each part that is given must hold.
---@class RecipeFilter
---@field makes? string|Stack # an item
---@field uses? string|Stack # an item
---@field station? string # `""` for those that need none

---@class RoamOptions
---@field around? Vector # by default a wild one's `home`, and where any other is when it starts
---@field radius? number # 10 blocks unless given
---@field speed? number # in blocks a second; its kind's `walk_speed` unless given
---@field swim? boolean # whether one on foot may go into water; false unless given

---A form, as a tester sees it.
---@class SeenForm
---@field name string
---@field title string
---@field text string # of all its widgets, a line each
---@field widgets table<string, SeenWidget> # those that have an id, by it

---A widget, as a tester sees it.
---@class SeenWidget
---@field kind string
---@field id string
---@field text string
---@field detail string
---@field value? boolean|number|string
---@field disabled boolean

---@class ShieldEvent
---@field player Player # who holds it
---@field slot integer # of the shield, counted from 1
---@field amount integer # the harm that it stopped
---@field cause string
---@field attacker? Player # if it was a player
---@field creature? Entity # if it was a creature

---@class ShortcutEvent
---@field player Player
---@field id string # as `set_shortcut` was given

---What an item shoots, when it has been held for `hold_seconds`.
---@class Shot
---@field speed number # in blocks a second
---@field damage integer

---What a shot has met. After a kill it has only `pos`.
---@class ShotHit
---@field pos Vector # where the shot is
---@field block? string # the name of the block that it sticks in
---@field cell? Vector # of that block
---@field entity? Entity
---@field player? Player

---By default the cause is `shot`, and the knock-back 4.
---@class ShotOptions
---@field cause? string # a name for listeners and bots
---@field death? string # what follows a player's name if they die of it, such as `froze`; the attacker's name is added
---@field knockback? number # in blocks a second, away from the attacker
---@field shooter? Player|Entity # a player's shot hits only what their blow could
---@field damage? integer # 0 unless given
---@field gravity? number # in blocks a second squared; 20 unless given
---@field item? string|Stack # what it carries, and leaves as a drop unless `landed` removes it

---@class SoundOptions
---@field pos? Vector # where it comes from, for 32 blocks around; without it, it is equally loud everywhere
---@field player? Player # the only one who hears it
---@field volume? number # from 0 to 1, which is the default
---@field pitch? number # from 0.5 to 2; 1 unless given

---@class SpawnOptions
---@field yaw? number # in degrees: 0 faces -Z, and 90 faces +X
---@field name_tag? string
---@field owner? Player # as for `keep`
---@field wild? boolean # it is never saved, unless it has an owner or a name tag

---@class SpillEvent
---@field player Player # who is still where they died

---A cell that a piece of a place marks.
---@class Spot
---@field name string
---@field pos Vector
---@field facing string # such as `north`
---@field piece integer # the number of its piece within the place, from 1
---@field index integer # its own number within the place, from 1
---@field loot? string # as the piece names it
---@field creature? string # likewise
---@field data table<string, boolean|integer|number|string>

---Some of one item. It is a copy, and can be stored and given again.
---@class Stack
---@field item string # its name, such as `stick`
---@field count? integer # 1 unless given
---@field name? string # a name of its own, which players see
---@field wear? integer # the uses that it has had, up to its `durability`; nil while it is whole
---@field data? table<string, any> # what this mod keeps on it. Stacks merge only if their data is equal.
---@field sealed? string # what other mods keep on it; pass it on as it is

---By default the cause is `blow`, and the knock-back 6.
---@class StrikeOptions
---@field cause? string # a name for listeners and bots
---@field death? string # what follows a player's name if they die of it, such as `froze`; the attacker's name is added
---@field knockback? number # in blocks a second, away from the attacker
---@field reach? number # the widest gap between the two bodies; 1.5 unless given
---@field done? fun(outcome: string) # gets `hurt`, `blocked` or `missed`, once that is known, when the creature may be gone

---A scripted player, in tests. Each action waits for the server's answer, and returns whether it was accepted, and the
---answer's text. Reach, sight, items and guards all apply.
---@class Tester
---@field player Player # The same player, as the mod sees them.
---@field chat string[] # Every line that they have been sent, oldest first. A player's is `name: text`.
---@field form? SeenForm # The form that they have open.
---@field hud string # The text of their HUD, a line for each element and row. A gauge's is as `base:food 14/20`.
---@field beams table<string, Vector> # The feet of the beams that they have been sent, by `mod:id`.
---@field markers table<string, Vector> # Their markers, by label.
local Tester = {}

---A timer or a task that has been set.
---@class Timer
local Timer = {}

---@class Title
---@field subtitle? string
---@field colour? string
---@field seconds? number # 3 unless given

---@class ToolEvent
---@field player Player
---@field tool string # as its command is named, such as `fill`, `paste`, `brush` or `undo`
---@field from Vector # the lowest corner of the box
---@field to Vector # the highest, which is included
---@field changes boolean # false for a box that is only copied
---@field places string[] # the names of the blocks that it may put there

---@class TravelEvent
---@field player Player # who has not gone yet
---@field pos Vector # where to
---@field cause string # `spawn`, `home`, `warp`, `player`, `beacon`, or what a mod gave

---All from `pos` on are nil unless a block is aimed at.
---@class UseItemEvent
---@field player Player
---@field item string # its name
---@field slot integer # counted from 1; in creative the item need not be there
---@field pos? Vector # within reach and in sight, but perhaps protected: ask `may_build`
---@field block? string # the name of the block there
---@field state? string # that block with its properties
---@field face? string # the side that is aimed at, such as `up` or `north`
---@field before? Vector # the cell on that side

---A place or a direction. Where a block is meant, each part is rounded down.
---@class Vector
---@field x number # east
---@field y number # up
---@field z number # south

---It is black unless given a colour. Its text and value are in the middle.
---@class Veil
---@field text? string
---@field value? string # a text or a number, at its right
---@field colour? string
---@field opacity? number # from 0 to 1, which is the default

---@class WalkOptions
---@field speed? number # in blocks a second; its kind's `walk_speed` unless given
---@field within? number # how many blocks from the goal will do; 0 unless given
---@field ground? boolean # go to the ground at that x and z, whatever its height; one that flies lands there
---@field swim? boolean # whether the way may lead through water; by default, if its kind floats

---A blow with an item.
---@class Weapon
---@field damage integer
---@field reach number # in blocks
---@field seconds number # until the next
---@field knockback number # in blocks a second

---@class WearEvent
---@field player Player
---@field slot integer # counted from 1
---@field item string # its name
---@field amount integer # the uses that it has just lost
---@field uses_left integer # 0 if it is now worn out

---A place or an area on the map in the browser.
---@class WebMark
---@field layer string # a heading that visitors switch on and off, such as `Warps`
---@field pos Vector
---@field to? Vector # the opposite corner of an area. Those that touch and have one label are joined
---@field label? string # what the search finds
---@field detail? string # a line that a click shows
---@field colour? string
---@field icon? "pin"|"flag"|"star"|"home"|"bed"|"grave"|"beacon"|"tower"|"village"|"cave"|"ruin"|"ship"|"tree"|"skull"|"chest"|"question"|"person" # `pin` unless given

---@class WhisperEvent
---@field player Player
---@field to Player
---@field text string

---One part of a form. forms.md shows each type.
---@class Widget
---@field type? "text"|"heading"|"button"|"field"|"number"|"slider"|"checkbox"|"choice"|"list"|"option"|"progress"|"picture"|"item"|"slots"|"inventory"|"separator"|"space"|"row"|"column"|"card"|"grid"|"scroll" # `text` unless given
---@field id? string # an input's key in `values`; a button's is by default its text
---@field text? string # what it says, or its label
---@field detail? string # at the right of a button or a progress bar; a slider's unit
---@field hint? string # shown in a field while it is empty
---@field tooltip? string
---@field value? boolean|number|string # of an input or a progress bar; leave it out to keep what the player has entered
---@field min? number # of a number, a slider or a progress bar; 0 unless given
---@field max? number # of those, or a field's length; unless given 1 for a bar, 100 for a slider or a field, and 1,000,000 for a number
---@field step? number # of a number or a slider; 1 unless given
---@field lines? integer # the height of a field, a list, a picture or a scroll
---@field columns? integer # of a grid or of slots
---@field first? integer # the container's first slot that slots show; 1 unless given
---@field count? integer # how many they show; all the rest unless given
---@field align? "left"|"centre"|"right" # of a text, of what has a fixed size, or of a row's or a column's widgets
---@field colour? string # a name such as `red`, or `#rrggbb`
---@field item? string|Stack # that an item shows, or whose icon a button has
---@field texture? string # that a picture shows
---@field grow? boolean # it takes the spare room of its row
---@field disabled? boolean
---@field primary? boolean # the button that stands out, and that Enter presses
---@field closes? boolean # the form closes when this button's press is not refused
---@field live? boolean # it may change, as a clock does, without making a press stale
---@field secret? boolean # a field that hides what is typed
---@field put? boolean # `false` for slots that take no items
---@field take? boolean # `false` for slots that give none
---@field accepts? string|Stack|(string|Stack)[] # the only items that slots take
---@field on_press? fun(player: Player, values: table<string, boolean|integer|number|string>, id: string): boolean|string|nil, string? # of a button, or for Enter in a field if no button is primary
---@field on_change? fun(player: Player, values: table<string, boolean|integer|number|string>, id: string): boolean|string|nil, string? # of an input
---@field options? (string|Option)[] # of a choice or a list
---@field widgets? Widget[] # of a row, a column, a card, a grid or a scroll

---@class WriteEvent
---@field player Player
---@field pos Vector
---@field text string

---@class farvox
farvox = {}

---@class farvox.claims
farvox.claims = {}

---@class farvox.locks
farvox.locks = {}

---@class farvox.places
farvox.places = {}

---@class farvox.storage
farvox.storage = {}

---@class farvox.test
farvox.test = {}

---@class farvox.web_map
farvox.web_map = {}

---Makes or moves a box, between two corners, for this mod's `enter` and `exit` events. A player is in it while the
---cell of their feet is, as seen once a tick.
---@param name string
---@param from Vector
---@param to Vector
function farvox.set_area(name, from, to) end

---Whoever is in it exits.
---@param name string
function farvox.remove_area(name) end

---Shows or replaces a beam; `nil` removes it. It is for everyone, also those who join later.
---@param id string
---@param beam? Beam
function farvox.set_beam(id, beam) end

---Says what the blocks with `behaviour = "NAME"` do, or else the block of that name, which may be another mod's.
---@param name string
---@param functions Behaviour
function farvox.behaviour(name, functions) end

---Has the block's `on_timer` called once, after so much of the world's time, also if nobody is near and across
---restarts. It replaces the mod's earlier timer there, and ends if the block goes.
---@param pos Vector
---@param seconds number
function farvox.start_block_timer(pos, seconds) end

---Ends the mod's timer on that block, if it has one.
---@param pos Vector
function farvox.stop_block_timer(pos) end

---The seconds that the mod's timer there has left; nil if there is none.
---@param pos Vector
---@return number?
function farvox.block_timer(pos) end

---The block there, with its properties.
---@param pos Vector
---@return string
function farvox.block(pos) end

---Changes one block, whatever region it is in. Properties that are left out take their defaults. The block keeps its
---data and its timer if only its properties change. Nothing drops.
---@param pos Vector
---@param block string
---@return boolean
---@return string?
function farvox.set_block(pos, block) end

---Removes a block as digging does: a container spills, and in a survival world its loot drops.
---@param pos Vector
---@return boolean
---@return string?
function farvox.dig_block(pos) end

---Moves the blocks by `offset`, with their data and timers, for the block at `mover`: all of them or none. They leave
---air. The reason is `occupied` if one would land on what cannot be built over, and `protected_area` if `may_affect`
---refuses any of the cells.
---@param mover Vector
---@param positions Vector[]
---@param offset Vector
---@return boolean
---@return string?
function farvox.move_blocks(mover, positions, offset) end

---The text on a sign; empty if there is none.
---@param pos Vector
---@return string
function farvox.sign(pos) end

---Writes on a sign. The reason is `nothing_there` for any other block.
---@param pos Vector
---@param text string
---@return boolean
---@return string?
function farvox.set_sign(pos, text) end

---Its name without the properties, as an event's `block` has it.
---@param block_or_pos string|Vector
---@return string
function farvox.block_name(block_or_pos) end

---One property, or nil if it has none of that name. `true` and `false` are booleans, and digits a number.
---@param block_or_pos string|Vector
---@param name string
---@return (boolean|integer|string)?
function farvox.block_property(block_or_pos, name) end

---All its properties.
---@param block_or_pos string|Vector
---@return table<string, boolean|integer|string>
function farvox.block_properties(block_or_pos) end

---The same block with some properties changed.
---@param block_or_pos string|Vector
---@param properties table<string, boolean|integer|string>
---@return string
function farvox.with_properties(block_or_pos, properties) end

---Changes some properties of the block there.
---@param pos Vector
---@param properties table<string, boolean|integer|string>
---@return boolean
---@return string?
function farvox.set_block_properties(pos, properties) end

---The block turned clockwise, seen from above.
---@param block string
---@param quarters integer
---@return string
function farvox.turned_block(block, quarters) end

---Whether it is solid, the light that it gives, and the like.
---@param block_or_pos string|Vector
---@return BlockInfo
function farvox.block_info(block_or_pos) end

---How bright a cell is, from 0 to 15: by the sky at noon, and by blocks such as torches.
---@param pos Vector
---@return integer
---@return integer
function farvox.light(pos) end

---The Y of the highest block at that X and Z that shades; nil if there is none.
---@param pos Vector
---@return integer?
function farvox.sky_height(pos) end

---Whether nothing above the cell shades it.
---@param pos Vector
---@return boolean
function farvox.sees_sky(pos) end

---The names of the protected regions that a cell is in.
---@param pos Vector
---@return string[]
function farvox.regions(pos) end

---Whether a player who is online may change that cell, by their role, the regions, claims and locks, the protected
---spawn, guarded places and every mod's `access` guard. If not, also what they would be told.
---@param player Player
---@param pos Vector
---@return boolean
---@return string?
function farvox.may_build(player, pos) end

---Whether a machine at `from` may change the cell `to`. As with water, nothing reaches into a region, a claim or the
---protected spawn from outside, and nothing moves a locked chest. Mods' `affect` guards are asked too.
---@param from Vector
---@param to Vector
---@return boolean
function farvox.may_affect(from, to) end

---Takes and gives items for work on the block at `pos`, and makes it `block` if that is given: all of it, or `false`
---and why. A rollback of the block moves these items back. The hand is used first, what does not fit drops, and in
---creative only the block changes. Ask `may_build` first.
---@param pos Vector
---@param taken string|Stack|(string|Stack)[]
---@param given string|Stack|(string|Stack)[]
---@param block? string
---@return boolean
---@return string?
function Player:exchange_with_block(pos, taken, given, block) end

---The blocks of a box in one list, from its lowest corner: X varies fastest, then Z, then Y.
---@param from Vector
---@param to Vector
---@return string[]
function farvox.read_box(from, to) end

---Writes a list like that of `read_box`. Where it has nil or false, the cell stays as it is.
---@param from Vector
---@param to Vector
---@param blocks (string|false)[]
---@return integer?
---@return string?
function farvox.write_box(from, to, blocks) end

---Fills a box. With `only`, it replaces just those blocks.
---@param from Vector
---@param to Vector
---@param block string
---@param only? string|string[]
---@return integer?
---@return string?
function farvox.fill(from, to, block, only) end

---Where the box has any of `blocks`. A name stands for all its states, and `lamp[lit=true]` for those with that
---property.
---@param from Vector
---@param to Vector
---@param blocks string|string[]
---@param most? integer
---@return Vector[]
function farvox.find_blocks(from, to, blocks, most) end

---Keeps the blocks of a box in the mod's storage, with the contents of chests, signs and all other data.
---@param name string
---@param from Vector
---@param to Vector
function farvox.save_box(name, from, to) end

---Makes the box as it was saved, in its own place or with its lowest corner at `corner`. The reason is `not_saved` if
---there is none of that name.
---@param name string
---@param corner? Vector
---@return integer?
---@return string?
function farvox.restore_box(name, corner) end

---Removes a saved box from the storage.
---@param name string
function farvox.forget_box(name) end

---Whether its column is in memory, so that reading and writing there cost little.
---@param pos Vector
---@return boolean
function farvox.is_loaded(pos) end

---Has workers load the columns under a box, at no cost to the mod's budget, and keeps them. Calls `on_loaded` in a
---later tick, once all are there.
---@param from Vector
---@param to Vector
---@param on_loaded? fun()
---@return KeptArea
function farvox.keep_loaded(from, to, on_loaded) end

---Lets the columns go, once nobody is near them.
function KeptArea:release() end

---Its size in blocks, before it is turned.
---@param name string
---@return Vector
function farvox.build_size(name) end

---Puts it down with its lowest corner at `corner`, with its signs and what its chests hold. Its water and sand are at
---rest. Gives the number of cells that changed, or nil and a reason.
---@param name string
---@param corner Vector
---@param options? BuildOptions
---@return integer?
---@return string?
function farvox.place_build(name, corner, options) end

---A creature's blow. Tells whether the target is in reach and in sight. A player is hit up to 0.3 s later, when they
---have seen it, unless they have dodged or raised a shield by then.
---@param target Player|Entity
---@param damage integer
---@param options? StrikeOptions
---@return boolean
function Entity:strike(target, damage, options) end

---Sends an entity flying, at up to 64 blocks a second along each axis, until it meets a body or sticks in a block.
---Then its `landed` is called. Gives nil and the cause if there are too many.
---@param kind string
---@param from Vector
---@param velocity Vector
---@param options? ShotOptions
---@return Entity?
---@return string?
function farvox.shoot(kind, from, velocity, options) end

---Adds to their velocity, up to 64 blocks a second along each axis.
---@param velocity Vector
function Player:push(velocity) end

---Adds a command for chat, the console and `ctl`. `player` is nil for the last two. `run` returns the answer, or
---`false` and an error. The answer is sent once what it changed is saved. Calling this again with the same name adds
---another form, and the first that fits runs. One that has the name of a command of the base game, such as `home`,
---takes its place.
---@param name string
---@param options CommandOptions
---@param run fun(player: Player?, args: table<string, any>): boolean|string|nil, string?
function farvox.command(name, options, run) end

---Asks each argument's `complete` again, within a second, and tells the players.
function farvox.refresh_commands() end

---Says a line to one other player, and keeps it out of the log. Gives `true`, or `false` and why.
---@param to Player
---@param text string
---@return boolean
---@return string?
function Player:whisper(to, text) end

---Ask it before you show `to` a request of theirs. It is refused as a whisper would be, and in slow mode counts as a
---line.
---@param to Player
---@return boolean
---@return string?
function Player:contact(to) end

---Until they leave, they get no chat, whisper or contact from these keys, unless from staff. All mods share the list,
---and the base game sets it for `ignore`.
---@param keys string[]
function Player:set_ignored(keys) end

---`pos` if they could stand there unharmed and get away, or else such a place within 12 blocks or on the surface
---above; nil if there is none. In creative they need no ground.
---@param pos Vector
---@return Vector?
function Player:safe_arrival(pos) end

---Asks the guards of `travel`. Gives `true`, or `false` and why.
---@param pos Vector
---@param cause string
---@return boolean
---@return string?
function Player:may_travel(pos, cause) end

---Gives a kind its behaviour. Each mod may do so once for each kind.
---@param kind string
---@param callbacks CreatureCallbacks
function farvox.creature(kind, callbacks) end

---Its next `think` comes after so long, in quarters of a second, whatever `every` is.
---@param seconds number
function Entity:think_in(seconds) end

---Strolls about, with pauses of 2 to 8 seconds, until it is told otherwise.
---@param options? RoamOptions
function Entity:wander(options) end

---Flies or swims about with those of its kind nearby, until it is told otherwise. One on foot wanders.
---@param options? RoamOptions
function Entity:flock(options) end

---Keeps up with a player or a creature, until it is told otherwise or the target is gone. `arrived` is called each
---time it catches up, and `stuck` each time it finds no way.
---@param target Player|Entity
---@param options? FollowOptions
function Entity:follow(target, options) end

---Runs away. Then `arrived` is called, or `stuck` if it is cornered.
---@param from Player|Entity|Vector
---@param options? FleeOptions
function Entity:flee(from, options) end

---Leaps up to 12 blocks toward a point, and calls `arrived` as it lands. One that flies or swims darts there at its
---`sprint_speed`. False if it has nothing to leap from.
---@param pos Vector
---@return boolean
function Entity:leap(pos) end

---Finds a way to that cell and takes it, on foot, swimming or flying. It opens no door. Then its `arrived` or `stuck`
---is called.
---@param pos Vector
---@param options? WalkOptions
function Entity:walk_to(pos, options) end

---Goes straight on, hopping up single blocks, until it is stopped or `stuck`.
---@param direction Vector
---@param speed? number
function Entity:head(direction, speed) end

---Turns its body and head to a point, once it stands still.
---@param pos Vector
function Entity:look_at(pos) end

---If it is on the ground.
function Entity:jump() end

---Ends its order.
function Entity:stop() end

---Plays an animation of its model, once or in a loop, on top of the automatic ones. nil ends it. A loop that is
---playing goes on undisturbed. It is not saved.
---@param animation? string
---@param loop? boolean
function Entity:play(animation, loop) end

---The nearest player within `radius`, or nil.
---@param radius number
---@param filter? PlayerFilter
---@return Player?
function Entity:nearest_player(radius, filter) end

---The nearest other creature within `radius`, or nil. `kinds` is a kind, or a list of them that may also have the
---flags `wild`, `kept` and `hostile`: `{ "hare", wild = true }`, or `{ hostile = true }`.
---@param kinds string|table
---@param radius number
---@return Entity?
function Entity:nearest(kinds, radius) end

---Whether no solid block lies between its eye and a point, or the eye or the middle of a body.
---@param target Player|Entity|Vector
---@return boolean
function Entity:can_see(target) end

---Plays a `[[sound]]`, `sounds/NAME.ogg`, or one that is built in: `click`, `door`, `drip`, `eat`, `hurt`, `pickup` or
---`splash`.
---@param name string
---@param options? SoundOptions
function farvox.play_sound(name, options) end

---One burst of a `[[particle]]` of particles.toml, for 64 blocks around.
---@param name string
---@param pos Vector
---@param options? ParticleOptions
function farvox.particles(name, pos, options) end

---Makes a creature with its feet at `pos`. Gives nil and the cause if this mod or the owner has too many, there or in
---all.
---@param kind string
---@param pos Vector
---@param options? SpawnOptions
---@return Entity?
---@return string?
function farvox.spawn(kind, pos, options) end

---Lets items, such as `"3 stick"`, hop out of a cell, as a drop for each stack, up to 36. Gives nil and the cause if
---too many lie there.
---@param pos Vector
---@param items string|Stack
---@return boolean?
---@return string?
function farvox.drop(pos, items) end

---The entity with this `id`, or nil if it is gone or not loaded.
---@param id integer
---@return Entity?
function farvox.entity(id) end

---The loaded creatures whose feet are within `radius`, nearest first. The kind `drop` finds drops.
---@param pos Vector
---@param radius number
---@param kind? string
---@return Entity[]
function farvox.entities_near(pos, radius, kind) end

---The same for a box of cells, both corners included.
---@param corner Vector
---@param opposite Vector
---@param kind? string
---@return Entity[]
function farvox.entities_in(corner, opposite, kind) end

---The players whose feet are within `radius`, nearest first.
---@param pos Vector
---@param radius number
---@return Player[]
function farvox.players_near(pos, radius) end

---For good, with no death and no loot. It may be gone already.
function Entity:remove() end

---Puts its feet there, at rest. Gives nil and the cause if there are too many.
---@param pos Vector
---@return boolean?
---@return string?
function Entity:teleport(pos) end

---Throws it, at up to 64 blocks a second along each axis. Its grip then slows it.
---@param velocity Vector
function Entity:set_velocity(velocity) end

---Turns a creature at once.
---@param degrees number
function Entity:set_yaw(degrees) end

---From 1 to `max_health`. It is no harm, so no listener hears of it.
---@param health integer
function Entity:set_health(health) end

---Takes health away, unless a guard refuses. One that dies is gone afterwards. The cause is `other` unless given.
---@param amount integer
---@param options? HarmOptions
function Entity:hurt(amount, options) end

---Shows up to 40 characters above it, and keeps a wild one. Empty takes the tag away.
---@param text string
function Entity:set_name_tag(text) end

---Shows an item in its hand, or with nil none. It is only for show, and is not dropped.
---@param item? string
function Entity:hold(item) end

---It is no longer wild, and is saved from now on. Gives nil and a cause for the player if `owner` has too many, or too
---many around it have owners. Without `owner`, its owner stays who it is.
---@param owner? Player
---@return boolean?
---@return string?
function Entity:keep(owner) end

---Whether a player may take from a creature, lure it or ride it: its owner may, and whoever may build where it stands.
---If not, also what they would be told.
---@param player Player
---@param entity Entity
---@return boolean
---@return string?
function farvox.may_handle(player, entity) end

---A player comes into one of this mod's areas. Refused, they are put back where they were. Only followers hear of
---someone who joins in it, or is in it when it is made.
---@param event "enter"
---@param listener fun(event: AreaEvent): boolean?, string?
function farvox.on(event, listener) end

---A player goes out of one of this mod's areas, or leaves the game there.
---@param event "exit"
---@param listener fun(event: AreaEvent): boolean?, string?
function farvox.on(event, listener) end

---May a machine change a cell? `move_blocks` and `may_affect` ask, so a mod that protects land guards this beside
---`access`.
---@param event "affect"
---@param listener fun(event: AffectEvent): boolean?, string?
function farvox.on(event, listener) end

---A raised shield has stopped an attack.
---@param event "shield"
---@param listener fun(event: ShieldEvent): boolean?, string?
function farvox.on(event, listener) end

---A player says something to one other, as with `msg`.
---@param event "whisper"
---@param listener fun(event: WhisperEvent): boolean?, string?
function farvox.on(event, listener) end

---May a player go to a far place by their own wish? It may be asked more than once for one journey. `tp`, respawning
---and `player:teleport` do not ask.
---@param event "travel"
---@param listener fun(event: TravelEvent): boolean?, string?
function farvox.on(event, listener) end

---A player uses a creature, as by a right click.
---@param event "use_entity"
---@param listener fun(event: EntityEvent): boolean?, string?
function farvox.on(event, listener) end

---A player's blow or shot meets a creature. Followers hear of it before it does its harm.
---@param event "hit_entity"
---@param listener fun(event: EntityEvent): boolean?, string?
function farvox.on(event, listener) end

---A creature is hurt.
---@param event "entity_harm"
---@param listener fun(event: EntityHarmEvent): boolean?, string?
function farvox.on(event, listener) end

---A creature dies. Refused, it leaves it one point of health. Followers can still read it.
---@param event "entity_death"
---@param listener fun(event: EntityHarmEvent): boolean?, string?
function farvox.on(event, listener) end

---A player joins. Bans, the allow list and the password have let them in.
---@param event "join"
---@param listener fun(event: JoinEvent): boolean?, string?
function farvox.on(event, listener) end

---A player leaves. They are still in the world, and are saved next.
---@param event "leave"
---@param listener fun(event: PlayerEvent): boolean?, string?
function farvox.on(event, listener) end

---A member of staff begins or ends spectating, which `player.unseen` tells apart.
---@param event "spectate"
---@param listener fun(event: PlayerEvent): boolean?, string?
function farvox.on(event, listener) end

---A player says something to everyone. Commands do not come this way.
---@param event "chat"
---@param listener fun(event: ChatEvent): boolean?, string?
function farvox.on(event, listener) end

---May a player change or open what is in a cell? One guard covers digging, placing, using, writing and containers. It
---may be asked many times for one request, and a guard that changes blocks or the player fails.
---@param event "access"
---@param listener fun(event: AccessEvent): boolean?, string?
function farvox.on(event, listener) end

---A player digs a block.
---@param event "dig"
---@param listener fun(event: BlockEvent): boolean?, string?
function farvox.on(event, listener) end

---A player places a block.
---@param event "place"
---@param listener fun(event: BlockEvent): boolean?, string?
function farvox.on(event, listener) end

---A player uses a block that toggles, opens or has a behaviour.
---@param event "use"
---@param listener fun(event: BlockEvent): boolean?, string?
function farvox.on(event, listener) end

---A player writes on a sign.
---@param event "write"
---@param listener fun(event: WriteEvent): boolean?, string?
function farvox.on(event, listener) end

---A player puts items into a container, or takes them out. A guard that changes blocks or the player fails.
---@param event "container"
---@param listener fun(event: AccessEvent): boolean?, string?
function farvox.on(event, listener) end

---A player crafts.
---@param event "craft"
---@param listener fun(event: CraftEvent): boolean?, string?
function farvox.on(event, listener) end

---A player is hurt.
---@param event "harm"
---@param listener fun(event: HarmEvent): boolean?, string?
function farvox.on(event, listener) end

---A player dies. Refused, it leaves them one point of health. Followers hear of it before they drop their items and
---respawn.
---@param event "death"
---@param listener fun(event: HarmEvent): boolean?, string?
function farvox.on(event, listener) end

---A player presses one of this mod's shortcuts.
---@param event "shortcut"
---@param listener fun(event: ShortcutEvent): boolean?, string?
function farvox.on(event, listener) end

---A player uses an item, or begins to hold one up.
---@param event "use_item"
---@param listener fun(event: UseItemEvent): boolean?, string?
function farvox.on(event, listener) end

---What a player wears has changed, by anything. Changes in quick succession come as one.
---@param event "equip"
---@param listener fun(event: EquipEvent): boolean?, string?
function farvox.on(event, listener) end

---A player claims a column. The engine's own rules allow it.
---@param event "claim"
---@param listener fun(event: ClaimEvent): boolean?, string?
function farvox.on(event, listener) end

---A player eats. To a bot, the reason of a refusal is `not_hurt`.
---@param event "eat"
---@param listener fun(event: EatEvent): boolean?, string?
function farvox.on(event, listener) end

---A player has died, and still has items after the followers of `death`. Refused, they keep them. What its followers
---leave them falls to the ground.
---@param event "spill"
---@param listener fun(event: SpillEvent): boolean?, string?
function farvox.on(event, listener) end

---A player has come into the box of a generated place, or has joined there.
---@param event "enter_place"
---@param listener fun(event: PlaceVisitEvent): boolean?, string?
function farvox.on(event, listener) end

---They have gone out of it, or are leaving the game there.
---@param event "leave_place"
---@param listener fun(event: PlaceVisitEvent): boolean?, string?
function farvox.on(event, listener) end

---May a player use a building tool on a box? Its cells raise no `dig` or `place`. A move asks for both of its boxes,
---and an undo for its part of each chunk. While a mod guards `access` and not this, builders' tools ask `access` for
---every cell, and work only on small boxes.
---@param event "tool"
---@param listener fun(event: ToolEvent): boolean?, string?
function farvox.on(event, listener) end

---An item of a player's has been worn down by a use.
---@param event "wear"
---@param listener fun(event: WearEvent): boolean?, string?
function farvox.on(event, listener) end

---An admin has changed the world's difficulty or its mode.
---@param event "difficulty"
---@param listener fun(event: DifficultyEvent): boolean?, string?
function farvox.on(event, listener) end

---A player comes into one of this mod's areas. Refused, they are put back where they were. Only followers hear of
---someone who joins in it, or is in it when it is made.
---@param event "enter"
---@param listener fun(event: AreaEvent)
function farvox.follow(event, listener) end

---A player goes out of one of this mod's areas, or leaves the game there.
---@param event "exit"
---@param listener fun(event: AreaEvent)
function farvox.follow(event, listener) end

---A raised shield has stopped an attack.
---@param event "shield"
---@param listener fun(event: ShieldEvent)
function farvox.follow(event, listener) end

---A player says something to one other, as with `msg`.
---@param event "whisper"
---@param listener fun(event: WhisperEvent)
function farvox.follow(event, listener) end

---A player uses a creature, as by a right click.
---@param event "use_entity"
---@param listener fun(event: EntityEvent)
function farvox.follow(event, listener) end

---A player's blow or shot meets a creature. Followers hear of it before it does its harm.
---@param event "hit_entity"
---@param listener fun(event: EntityEvent)
function farvox.follow(event, listener) end

---A creature is hurt.
---@param event "entity_harm"
---@param listener fun(event: EntityHarmEvent)
function farvox.follow(event, listener) end

---A creature dies. Refused, it leaves it one point of health. Followers can still read it.
---@param event "entity_death"
---@param listener fun(event: EntityHarmEvent)
function farvox.follow(event, listener) end

---A player joins. Bans, the allow list and the password have let them in.
---@param event "join"
---@param listener fun(event: JoinEvent)
function farvox.follow(event, listener) end

---A player leaves. They are still in the world, and are saved next.
---@param event "leave"
---@param listener fun(event: PlayerEvent)
function farvox.follow(event, listener) end

---A member of staff begins or ends spectating, which `player.unseen` tells apart.
---@param event "spectate"
---@param listener fun(event: PlayerEvent)
function farvox.follow(event, listener) end

---A player says something to everyone. Commands do not come this way.
---@param event "chat"
---@param listener fun(event: ChatEvent)
function farvox.follow(event, listener) end

---A player digs a block.
---@param event "dig"
---@param listener fun(event: BlockEvent)
function farvox.follow(event, listener) end

---A player places a block.
---@param event "place"
---@param listener fun(event: BlockEvent)
function farvox.follow(event, listener) end

---A player uses a block that toggles, opens or has a behaviour.
---@param event "use"
---@param listener fun(event: BlockEvent)
function farvox.follow(event, listener) end

---A player writes on a sign.
---@param event "write"
---@param listener fun(event: WriteEvent)
function farvox.follow(event, listener) end

---A player puts items into a container, or takes them out. A guard that changes blocks or the player fails.
---@param event "container"
---@param listener fun(event: AccessEvent)
function farvox.follow(event, listener) end

---A player crafts.
---@param event "craft"
---@param listener fun(event: CraftEvent)
function farvox.follow(event, listener) end

---A player is hurt.
---@param event "harm"
---@param listener fun(event: HarmEvent)
function farvox.follow(event, listener) end

---A player dies. Refused, it leaves them one point of health. Followers hear of it before they drop their items and
---respawn.
---@param event "death"
---@param listener fun(event: HarmEvent)
function farvox.follow(event, listener) end

---A player presses one of this mod's shortcuts.
---@param event "shortcut"
---@param listener fun(event: ShortcutEvent)
function farvox.follow(event, listener) end

---A player uses an item, or begins to hold one up.
---@param event "use_item"
---@param listener fun(event: UseItemEvent)
function farvox.follow(event, listener) end

---What a player wears has changed, by anything. Changes in quick succession come as one.
---@param event "equip"
---@param listener fun(event: EquipEvent)
function farvox.follow(event, listener) end

---A player claims a column. The engine's own rules allow it.
---@param event "claim"
---@param listener fun(event: ClaimEvent)
function farvox.follow(event, listener) end

---A player eats. To a bot, the reason of a refusal is `not_hurt`.
---@param event "eat"
---@param listener fun(event: EatEvent)
function farvox.follow(event, listener) end

---A player has died, and still has items after the followers of `death`. Refused, they keep them. What its followers
---leave them falls to the ground.
---@param event "spill"
---@param listener fun(event: SpillEvent)
function farvox.follow(event, listener) end

---A player has come into the box of a generated place, or has joined there.
---@param event "enter_place"
---@param listener fun(event: PlaceVisitEvent)
function farvox.follow(event, listener) end

---They have gone out of it, or are leaving the game there.
---@param event "leave_place"
---@param listener fun(event: PlaceVisitEvent)
function farvox.follow(event, listener) end

---An item of a player's has been worn down by a use.
---@param event "wear"
---@param listener fun(event: WearEvent)
function farvox.follow(event, listener) end

---An admin has changed the world's difficulty or its mode.
---@param event "difficulty"
---@param listener fun(event: DifficultyEvent)
function farvox.follow(event, listener) end

---Opens it, or updates it if it is open under the same name. Gives `true`, or `false` and why: they have left, their
---game is too old, or they may not open the container.
---@param form Form
---@return boolean
---@return string?
function Player:show_form(form) end

---As `show_form`, but only if it is still open; for timers, and for others who look at the same thing.
---@param form Form
---@return boolean
---@return string?
function Player:update_form(form) end

---Closes their form, if it is this mod's.
function Player:close_form() end

---Sends them to the server of `farvox://HOST:PORT/KEY`, with this one's voucher. They leave once they are in there,
---and otherwise stay and are told why. Gives `false` and a reason for a game too old.
---@param invitation string
---@param label? string
---@return boolean
---@return string?
function Player:send_to(invitation, label) end

---Why `send_to` would not take it; nil if it would.
---@param invitation string
---@return string?
function farvox.check_gate(invitation) end

---This server's public key, as its invitation has it.
---@return string
function farvox.server_key() end

---Shows or replaces a part of the HUD; `nil` removes it. It is for everyone, also those who join later.
---@param id string
---@param hud? Hud
function farvox.set_hud(id, hud) end

---Shows or replaces a part of the HUD; `nil` removes it. It is for them alone, until they leave, and hides everyone's
---of the same id.
---@param id string
---@param hud? Hud
function Player:set_hud(id, hud) end

---Shows or replaces a gauge beside their hearts; `nil` removes it. Its id is one of the HUD's.
---@param id string
---@param gauge? Gauge
function Player:set_gauge(id, gauge) end

---Fades their view of the world out, or with `nil` back in. That takes a second.
---@param veil? Veil
function Player:set_veil(veil) end

---Gives them a button in the game's menu, which raises `shortcut`; `nil` removes it. The first three also get a key,
---and the first a gamepad's button. Its id is one of the HUD's.
---@param id string
---@param label? string
function Player:set_shortcut(id, label) end

---Shows everyone a large text for a moment, in place of this mod's last.
---@param text string
---@param options? Title
function farvox.show_title(text, options) end

---Shows them a large text for a moment.
---@param text string
---@param options? Title
function Player:show_title(text, options) end

---Adds all of them, or none. Gives `true`, or `false` and why, as when there is no room.
---@param items string|Stack|(string|Stack)[]
---@return boolean
---@return string?
function Player:give(items) end

---Removes all of them, or none. Gives the stacks that it took, with their data, or `nil` and why. An item with no name
---or data stands for any of its kind, and plain ones go first.
---@param items string|Stack|(string|Stack)[]
---@return Stack[]?
---@return string?
function Player:take(items) end

---Takes and gives as one step, or does neither. Gives `true`, or `false` and why.
---@param taken string|Stack|(string|Stack)[]
---@param given string|Stack|(string|Stack)[]
---@return boolean
---@return string?
function Player:exchange(taken, given) end

---How many of that item `take` could find.
---@param item string|Stack
---@return integer
function Player:count(item) end

---How many of that item `give` could add.
---@param item string|Stack
---@return integer
function Player:room_for(item) end

---What is in a slot, counted from 1; `nil` if it is empty.
---@param slot integer
---@return Stack?
function Player:slot(slot) end

---Replaces what is in a slot; `nil` empties it. Gives `true`, or `false` and why.
---@param slot integer
---@param stack? string|Stack
---@return boolean
---@return string?
function Player:set_slot(slot, stack) end

---Every stack, under the number of its slot. Empty slots are missing, so use `pairs`.
---@return table<integer, Stack>
function Player:slots() end

---Replaces all slots by a table such as `slots` gives; `{}` empties them. Gives `true`, or `false` and why.
---@param stacks table<integer, string|Stack>
---@return boolean
---@return string?
function Player:set_slots(stacks) end

---Gives what fits, and drops the rest at their feet. Gives how many it dropped.
---@param items string|Stack|(string|Stack)[]
---@return integer
function Player:give_or_drop(items) end

---As a player reads it: `2 sticks`, `1 plank`, `3 white wool`. `item` may be a recipe's group.
---@param item string
---@param count integer
---@return string
function farvox.count_in_words(item, count) end

---The slots of the block there; `nil` if it has none. Changes go into the history.
---@param pos Vector
---@return Container?
function farvox.container(pos) end

---Adds all of them, or none. Gives `true`, or `false` and why, as when there is no room.
---@param items string|Stack|(string|Stack)[]
---@return boolean
---@return string?
function Container:give(items) end

---Removes all of them, or none. Gives the stacks that it took, with their data, or `nil` and why. An item with no name
---or data stands for any of its kind, and plain ones go first.
---@param items string|Stack|(string|Stack)[]
---@return Stack[]?
---@return string?
function Container:take(items) end

---Takes and gives as one step, or does neither. Gives `true`, or `false` and why.
---@param taken string|Stack|(string|Stack)[]
---@param given string|Stack|(string|Stack)[]
---@return boolean
---@return string?
function Container:exchange(taken, given) end

---How many of that item `take` could find.
---@param item string|Stack
---@return integer
function Container:count(item) end

---How many of that item `give` could add.
---@param item string|Stack
---@return integer
function Container:room_for(item) end

---What is in a slot, counted from 1; `nil` if it is empty.
---@param slot integer
---@return Stack?
function Container:slot(slot) end

---Replaces what is in a slot; `nil` empties it. Gives `true`, or `false` and why.
---@param slot integer
---@param stack? string|Stack
---@return boolean
---@return string?
function Container:set_slot(slot, stack) end

---Every stack, under the number of its slot. Empty slots are missing, so use `pairs`.
---@return table<integer, Stack>
function Container:slots() end

---Replaces all slots by a table such as `slots` gives; `{}` empties them. Gives `true`, or `false` and why.
---@param stacks table<integer, string|Stack>
---@return boolean
---@return string?
function Container:set_slots(stacks) end

---`nil` if there is no such item.
---@param name string
---@return Item?
function farvox.item(name) end

---The names of all items, in the order of the alphabet.
---@return string[]
function farvox.items() end

---All recipes, or those that pass the filter: `farvox.recipes { makes = "torch" }`.
---@param filter? RecipeFilter
---@return Recipe[]
function farvox.recipes(filter) end

---Says what the items with `behaviour = "NAME"` do.
---@param name string
---@param functions ItemBehaviour
function farvox.item_behaviour(name, functions) end

---The claim that a cell is in; nil if there is none.
---@param pos Vector
---@return Claim?
function farvox.claims.at(pos) end

---False if that cell is in a claim that is neither theirs nor shared with them.
---@param pos Vector
---@param player Player
---@return boolean
function farvox.claims.admits(pos, player) end

---All of a player's, who may be away.
---@param player Player
---@return Claim[]
function farvox.claims.of(player) end

---How many they may have.
---@param player Player
---@return integer
function farvox.claims.quota(player) end

---Claims that cell's column for a player who is online, by the rules of `claim`. It gives `false` and why at once, or
---`true`; then `done` gets the outcome when the history has been read.
---@param player Player
---@param pos Vector
---@param done fun(is_claimed: boolean, why: string?)
---@return boolean
---@return string?
function farvox.claims.claim(player, pos, done) end

---Frees that cell's column, whoever has it, and tells whether anyone did.
---@param pos Vector
---@return boolean
function farvox.claims.release(pos) end

---Those with whom they share their land.
---@param player Player
---@return KeyHolder[]
function farvox.claims.guests(player) end

---Lets `guest` build on all the land of an owner who is online.
---@param owner Player
---@param guest Player
---@return boolean
---@return string?
function farvox.claims.share(owner, guest) end

---Ends that, for the guest with this key.
---@param owner Player
---@param key string
---@return boolean
---@return string?
function farvox.claims.unshare(owner, key) end

---Who has locked the block there; nil if nobody has.
---@param pos Vector
---@return KeyHolder?
function farvox.locks.owner(pos) end

---Locks a container that has no behaviour, if they placed it or own its land; or gives `false` and why.
---@param player Player
---@param pos Vector
---@return boolean
---@return string?
function farvox.locks.lock(player, pos) end

---Takes the lock off if they may; or gives `false` and why.
---@param player Player
---@param pos Vector
---@return boolean
---@return string?
function farvox.locks.unlock(player, pos) end

---As the smallest region there that sets it has it; nil if none does.
---@param pos Vector
---@param flag "building"|"fighting"|"creatures"|"liquids"|"entry"
---@return boolean?
function farvox.region_flag(pos, flag) end

---Whether the world's border and the regions let a player who is online be there. If not, also why.
---@param player Player
---@param pos Vector
---@return boolean
---@return string?
function farvox.may_enter(player, pos) end

---Those of a player who is online that are where `may_enter` does not let them go. It loads them.
---@param player Player
---@return Entity[]
function farvox.stranded_creatures(player) end

---The lowest and the highest corner of all that is inside it; nil if there is none.
---@return Vector?
---@return Vector?
function farvox.world_border() end

---Lays them on a block that is lower than its cell, if they could step there. Gives `true`, or `false` and why.
---@param pos Vector
---@return boolean
---@return string?
function Player:lie_down(pos) end

---From a bed or a seat, if there is room to stand.
function Player:get_up() end

---Keys that are left out stay as they are. It is saved with the creature.
---@param look Appearance
function Entity:set_look(look) end

---Its head follows a player or another entity, until this is called with nil. It is not saved.
---@param target? Player|Entity
function Entity:watch(target) end

---Shows or replaces a marker; `nil` removes it. It is for everyone, also those who join later.
---@param id string
---@param marker? Marker
function farvox.set_marker(id, marker) end

---Shows or replaces a marker; `nil` removes it. It is for them alone, and hides everyone's of the same id.
---@param id string
---@param marker? Marker
function Player:set_marker(id, marker) end

---Whether this mod has a marker of that id for everyone.
---@param id string
---@return boolean
function farvox.has_marker(id) end

---Whether this mod has a marker of that id for them alone.
---@param id string
---@return boolean
function Player:has_marker(id) end

---Offers a function to the mods that depend on this one.
---@param name string
---@param run function
function farvox.export(name, run) end

---The functions that a mod has exported. It must be in `depends`, or be `base`.
---@param name string
---@return table<string, function>
function farvox.mod(name) end

---The name of this mod.
---@return string
function farvox.mod_name() end

---The version of a mod that is installed, or nil.
---@param name string
---@return string?
function farvox.mod_version(name) end

---Those of this world; none in a flat or void one, or in one from release 1.0.
---@return PlaceKind[]
function farvox.places.kinds() end

---Whether this world has such places. Only here may `kind` be one that no mod has.
---@param kind string
---@return boolean
function farvox.places.has(kind) end

---Those whose origin is within `radius`, nearest first.
---@param pos Vector
---@param radius number
---@param kind? string
---@return Place[]
function farvox.places.near(pos, radius, kind) end

---The one whose origin is nearest, by default within 32,768 blocks.
---@param pos Vector
---@param kind string
---@param radius? number
---@return Place?
function farvox.places.nearest(pos, kind, radius) end

---The smallest whose box holds that cell.
---@param pos Vector
---@param kind? string
---@return Place?
function farvox.places.at(pos, kind) end

---Its spots, or those of one name, in a fixed order.
---@param place Place
---@param name? string
---@return Spot[]
function farvox.places.spots(place, name) end

---A resident's place and spot; nil for any other entity.
---@param entity Entity
---@return Place?
---@return Spot?
function farvox.places.of(entity) end

---Whether that cell is in a piece of a guarded place.
---@param pos Vector
---@return boolean
function farvox.places.is_guarded(pos) end

---What a `[[loot_table]]` gives: the same for one seed, and without one anew.
---@param table string
---@param seed? integer
---@return Stack[]
function farvox.roll_loot(table, seed) end

---Everyone in the world, in the order that they joined.
---@return Player[]
function farvox.players() end

---In any letter case; `nil` unless they are in the world.
---@param name string
---@return Player?
function farvox.player(name) end

---As `player`, for anyone who has ever joined.
---@param name string
---@return Player?
function farvox.known_player(name) end

---Says it in everyone's chat and in the log. Gives `false` if lines were dropped for coming too fast.
---@param text string
---@return boolean
function farvox.broadcast(text) end

---Says it in their chat alone. Gives `false` if they have left, or lines came too fast.
---@param text string
---@return boolean
function Player:tell(text) end

---Whether their role is that one or higher.
---@param role "visitor"|"builder"|"moderator"|"admin"
---@return boolean
function Player:has_role(role) end

---Their game follows at once. Losing flight in the air does no harm.
---@param mode? "creative"|"survival"
---@param options? Keeping
function Player:set_mode(mode, options) end

---Multiplies their speed on foot and in water, by 0 to 8.
---@param factor? number
---@param options? Keeping
function Player:set_speed(factor, options) end

---Multiplies the height of their jump, by 0 to 8.
---@param factor? number
---@param options? Keeping
function Player:set_jump(factor, options) end

---After a death they come back at the nearest safe place to it, rather than at their bed.
---@param pos? Vector
---@param options? Keeping
function Player:set_respawn(pos, options) end

---Overrules the setting `pvp` for them. Two players can hurt each other if both may, and neither is at the protected
---spawn.
---@param allowed? boolean
---@param options? Keeping
function Player:set_pvp(allowed, options) end

---They respawn beside that block, for as long as one with a behaviour stands there. All mods share it.
---@param pos? Vector
function Player:set_bed(pos) end

---Puts their feet there; with a whole X and Z, in the middle of that cell. It ends a fall. Gives `false` and why
---beyond the world's border, and in a region that they may not enter.
---@param pos Vector
---@param look? Look
---@return boolean
---@return string?
function Player:teleport(pos, look) end

---Turns their head.
---@param look Look
function Player:set_look(look) end

---At most 20. It raises no event, except that 0 is as `hurt` by all that they have.
---@param health integer
function Player:set_health(health) end

---Asks the guards of `harm` and `death`, and tells whether it hurt. Nobody is hurt in creative. The cause is the mod's
---name unless given.
---@param amount integer
---@param options? HarmOptions
---@return boolean
function Player:hurt(amount, options) end

---The first block, creature or player within `distance` along a ray, or nil. It goes by each block's own shape, and
---passes through liquids and drops. `direction` may have any length.
---@param origin Vector
---@param direction Vector
---@param distance number
---@param options? RayOptions
---@return RayHit?
function farvox.raycast(origin, direction, distance, options) end

---Puts them on a creature whose kind has `ride`: as its rider, or if it has one, as its passenger. Gives `true`, or
---`false` and why.
---@param player Player
---@return boolean
---@return string?
function Entity:mount(player) end

---If they ride.
function Player:dismount() end

---One of the server's, as it is now; `set` may change it at any time.
---@param name "claim_expiry_days"|"claim_quota"|"pvp"|"slow_mode"|"spawn_protection"|"teleport_wait"|"teleports"
---@return boolean|integer
function farvox.setting(name) end

---Whether a straight line of up to 32,768 blocks passes over the land and the sea as they were generated. Trees,
---places and builds do not count. It looks every 24 blocks, and loads nothing.
---@param from Vector
---@param to Vector
---@return boolean
function farvox.clears_land(from, to) end

---What the mod keeps for the world under that key.
---@param key string
---@return any
function farvox.storage.get(key) end

---Keeps a value for the world.
---@param key string
---@param value any
function farvox.storage.set(key, value) end

---The keys that have a value, in order; with `prefix`, those that start with it.
---@param prefix? string
---@return string[]
function farvox.storage.keys(prefix) end

---How much of its limit the mod uses.
---@return integer
function farvox.storage.bytes() end

---The names, in lower case, under which the mod keeps anything for players.
---@return string[]
function farvox.storage.players() end

---What the mod keeps for a player, who may be away and may be given by name.
---@param player Player|string
---@param key string
---@return any
function farvox.player_data(player, key) end

---Keeps a value for a player, also across a change of name. False if nobody has ever joined as that.
---@param player Player|string
---@param key string
---@param value any
---@return boolean
function farvox.set_player_data(player, key, value) end

---What the mod keeps on a block. Both cells of a door have the same.
---@param pos Vector
---@param key string
---@return any
function farvox.block_data(pos, key) end

---Keeps a value on a block, for as long as that block stands. It is copied, moved and rolled back with the block. The
---reason is `nothing_there` for air.
---@param pos Vector
---@param key string
---@param value any
---@return boolean
---@return string?
function farvox.set_block_data(pos, key, value) end

---What the mod keeps on a creature.
---@param entity Entity
---@param key string
---@return any
function farvox.entity_data(entity, key) end

---Keeps a value on a creature, for as long as that exists.
---@param entity Entity
---@param key string
---@param value any
function farvox.set_entity_data(entity, key, value) end

---Declares a test. `run` is a task in a new flat world, and passes unless it or any mod raises an error. The server
---restarts before each further function. Options for the world may come before `run`.
---@param name string
---@param run CaseOptions|fun()
---@param ... fun()
function farvox.test.case(name, run, ...) end

---A player joins, near 0, 0, 0 and in creative. If they are refused, it gives nil and the reason.
---@param name string
---@param role? "visitor"|"builder"|"moderator"|"admin"
---@return Tester
---@return string?
function farvox.test.join(name, role) end

---Runs a command as the console. It gives whether that worked, and the answer.
---@param line string
---@return boolean
---@return string
function farvox.test.command(line) end

---Raises an error that shows both, unless they are equal. Tables are compared by what they hold.
---@param actual any
---@param expected any
function farvox.test.equal(actual, expected) end

---Walks straight to the middle of that cell, jumping single steps, and gives whether it got there.
---@param pos Vector
---@return boolean
function Tester:walk_to(pos) end

---In survival it takes as long as it would by hand or with the held tool.
---@param pos Vector
---@return boolean
---@return string
function Tester:dig(pos) end

---In survival the item must be in the inventory.
---@param pos Vector
---@param block string
---@return boolean
---@return string
function Tester:place(pos, block) end

---As a right click on the block.
---@param pos Vector
---@return boolean
---@return string
function Tester:use(pos) end

---Writes on a sign.
---@param pos Vector
---@param text string
---@return boolean
---@return string
function Tester:write(pos, text) end

---As a right click on a creature.
---@param entity Entity
---@return boolean
---@return string
function Tester:use_entity(entity) end

---As a left click on a creature or a player, once it may strike.
---@param target Player|Entity
---@return boolean
---@return string
function Tester:hit(target) end

---As a right click with an item of the inventory, on the block at `pos` if one is given. One that is used by holding
---stays up.
---@param item string
---@param pos? Vector
---@return boolean
---@return string
function Tester:use_item(item, pos) end

---Lets go of the item that is held up.
---@return boolean
---@return string
function Tester:release() end

---In chat.
---@param text string
---@return boolean
---@return string
function Tester:say(text) end

---From any slot.
---@param item string
---@return boolean
---@return string
function Tester:eat(item) end

---Presses one, such as `base:journal`.
---@param name string
---@return boolean
---@return string
function Tester:shortcut(name) end

---With the tester's own role.
---@param line string
---@return boolean
---@return string
function Tester:command(line) end

---By any recipe that makes it.
---@param item string
---@param times? integer
---@return boolean
---@return string
function Tester:craft(item, times) end

---Fills in the open form's inputs, by their ids, and presses a button.
---@param id string
---@param values? table<string, boolean|number|string>
---@return boolean
---@return string
function Tester:press(id, values) end

---Moves a stack, or some of it, into the container that is open.
---@param item string
---@param count? integer
---@return boolean
---@return string
function Tester:put(item, count) end

---Takes it from a slot of the container that is open, counted from 1.
---@param slot integer
---@param item string
---@param count? integer
---@return boolean
---@return string
function Tester:take(slot, item, count) end

---In survival it must be in the hotbar.
---@param item string
function Tester:hold(item) end

---Closes the form or the container that is open.
function Tester:close() end

---Turns their head.
---@param point Vector
function Tester:look_at(point) end

---Disconnects.
function Tester:leave() end

---Calls `callback` once. 0 is the next tick.
---@param seconds number
---@param callback fun()
---@return Timer
function farvox.after(seconds, callback) end

---Calls `callback` again and again, at most once a tick.
---@param seconds number
---@param callback fun()
---@return Timer
function farvox.every(seconds, callback) end

---Starts `run` in the next tick, as a task: a function that can `wait`. Each stretch between waits has a budget of its
---own.
---@param run fun()
---@return Timer
function farvox.task(run) end

---Suspends the task that calls it, for one tick unless told.
---@param seconds? number
function farvox.wait(seconds) end

---Stops it for good. It may have ended already.
function Timer:cancel() end

---Seconds since the server started, in whole ticks.
---@return number
function farvox.now() end

---Seconds on the clock of the blocks' timers, which is saved with the world and stands still while it is paused or
---closed. Store a time from it to know later how much has passed.
---@return number
function farvox.world_time() end

---Seconds since 1970, for what has to outlast a restart.
---@return integer
function farvox.unix_time() end

---Takes one use, or `amount`, from the item in that slot, if it has a `durability` and they are in survival. A
---negative amount mends it. Gives `false` if it was worn out already; it never vanishes.
---@param slot integer
---@param amount? integer
---@return boolean
function Player:wear(slot, amount) end

---Shows or replaces a mark; `nil` removes it. It goes when the mod reloads, so set it as the mod loads.
---@param id string
---@param mark? WebMark
function farvox.web_map.set(id, mark) end

---Where the server serves the map, or nil if it does not.
---@return string?
function farvox.web_map.address() end

---From 0 at midnight to 1: 0.25 is dawn, and 0.5 noon.
---@return number
function farvox.time_of_day() end

---Sets it for everyone.
---@param time number
function farvox.set_time_of_day(time) end

---The seconds that a day takes; 0 if the sun stands still.
---@return number
function farvox.day_length() end

---The world's seed, as a 64-bit integer that may be negative.
---@return integer
function farvox.seed() end

---The middle of the place where newcomers start.
---@return Vector
function farvox.spawn_point() end

---Whether it is a player's own world, which their game serves to them and their friends.
---@return boolean
function farvox.is_local() end

---The server's `mode` setting: `creative` or `survival`. A mod may give a player another.
---@return string
function farvox.mode() end

---`peaceful`, `normal` or `hard`. Peaceful has no hunger and nothing hostile.
---@return string
function farvox.difficulty() end

---The names of all blocks, in the order of the alphabet.
---@return string[]
function farvox.blocks() end

---Whether any part of a player's body is in that cell.
---@param pos Vector
---@return boolean
function farvox.has_player(pos) end

---The name of the biome at that X and Z.
---@param pos Vector
---@return string
function farvox.biome(pos) end

---`clear`, `cloudy`, `rain`, `snow` or `storm`, in the open at that X and Z.
---@param pos Vector
---@return string
function farvox.weather(pos) end
