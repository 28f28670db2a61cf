"""An error as a model can act on it: what went wrong, and what to try."""

import difflib
import math
from collections.abc import Mapping

from ..aio import AsyncBot
from ..errors import Disconnected, EditsRefused, Error
from .wording import THE_SERVER, counted, defused, place, untrusted

_ELSEWHERE = "Choose another place."
_WAIT = "Wait a moment with events(timeout=2), and try again."
_OTHER_WAYS = ("A goal nearer the ground, a larger within, or nearest=true to get as near as you can. dig=true and "
               "build=true let you tunnel, bridge and pillar; in creative there is fly_to.")
_HINTS = {
    "out_of_reach": "Reach is 6 blocks: walk_to it with within=4 first.",
    "out_of_sight": "Dig the block that is in the way first, or walk_to it with dig=true.",
    "occupied": "Dig that block first, or choose an empty cell.",
    "body_in_the_way": "Step aside with walk_to, or choose another cell.",
    "nothing_there": "Check the cell with block, or search with find or observe.",
    "bad_block": "read(what=\"palette\", containing=...) lists the names.",
    "not_loaded": "walk_to nearer, or wait_for the cell.",
    "outside_world": _ELSEWHERE,
    "protected_area": f"It is someone else's. {_ELSEWHERE}",
    "damaged": _ELSEWHERE,
    "not_allowed": "The server's rules forbid it, so do not repeat it. command(\"help\") lists what you may do.",
    "missing_items": "Gather what is lacking with find and dig, or craft it.",
    "no_room": "Make room with drop, or store things in a chest.",
    "needs_station": "find such a station and walk_to it, or craft one and place it.",
    "not_hurt": "You need not eat now.",
    "bad_text": "Send one short line.",
    "over_quota": "Choose a smaller box, or wait.",
    "stale_form": "read(what=\"form\") again.",
    "bad_answer": "read(what=\"form\") gives its ids and ranges.",
    "too_fast": _WAIT,
    "cannot_save": _WAIT,
    "no_way": _OTHER_WAYS,
    "stuck": _OTHER_WAYS,
    "too_far": "Go in shorter legs, with pos=[x, z].",
    "blocked": "That cell is solid: give within=4 to get near it, or pos=[x, z] for the ground there.",
    "interrupted": "A later call ended this one. Call one movement at a time.",
    "died": "observe, and recover_grave.",
    "teleported": "observe, to see where you are.",
    "timed_out": "Part of it may be done: observe, and call it again.",
}
_USUAL_HINT = "observe shows how things stand."
_COMMAND_HINT = 'command("help") lists what you may do, and command("help NAME") explains one.'

_NAME_BLOCKS = ("block", "old", "material")
_NAME_ITEMS = ("item", "food", "seed")

# With these a mod, a region's owner or a moderator gives the words.
_WORDED_BY_OTHERS = {"not_allowed", "protected_area", "failed"}


def _spellings(bot: AsyncBot, arguments: Mapping[str, object]) -> list[str]:
    hints = []
    for key, value in arguments.items():
        if key not in _NAME_BLOCKS + _NAME_ITEMS or not isinstance(value, str) or "*" in value:
            continue
        name, known = value.partition("[")[0], {kind.name for kind in bot.palette}
        if key in _NAME_ITEMS:
            known.update(bot.inventory, *([recipe.item, *recipe.needs] for recipe in bot.recipes))
        if name not in known:
            alike = difflib.get_close_matches(name, known, 3, 0.7) + sorted(each for each in known if name in each)
            hints.append(f"Did you mean {', '.join(list(dict.fromkeys(alike))[:5])}?" if alike else _HINTS["bad_block"])
    return hints


def _facts(bot: AsyncBot, reason: str, arguments: Mapping[str, object]) -> list[str]:
    facts = _spellings(bot, arguments)
    if reason == "missing_items":
        ways = [f"{counted(each.needs)}{f' at a {each.station}' if each.station else ''}"
                for each in bot.recipes if each.item in (arguments.get("item"), arguments.get("block"))]
        facts += [f"It is made of {', or of '.join(ways[:3])}."] if ways else []
        facts.append(f"You carry {counted(bot.inventory)}.")
    if reason == "out_of_reach" and isinstance(pos := arguments.get("pos"), list):
        facts.append(f"You are at {place(bot.position)}, {math.dist(bot.position, pos):.0f} blocks from it.")
    return facts


def advise(bot: AsyncBot, error: Exception, arguments: Mapping[str, object], usage: str) -> str:
    if isinstance(error, Disconnected):
        return f"Not connected ({error.reason}): {untrusted(str(error), THE_SERVER)}\nTry: reconnect."
    reason = error.reason if isinstance(error, Error) else "bad_argument"
    cause = untrusted(str(error), THE_SERVER) if reason in _WORDED_BY_OTHERS else defused(str(error))
    lines = [f"Failed ({reason}): {cause}"]
    if isinstance(error, EditsRefused):
        lines.append("Refused: " + ", ".join(f"{place(cell)} {why}" for cell, why in error.refused[:10]))
    try:
        lines += _facts(bot, reason, arguments)
    except Disconnected:
        pass  # The next call says so.
    usual = _COMMAND_HINT if usage.startswith("command(") else _USUAL_HINT
    hint = _HINTS.get(reason, usual) if isinstance(error, Error) else usage
    return "\n".join([*lines, f"Try: {hint}"])
