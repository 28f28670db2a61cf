"""Every verb of a bot, declared once. declaring.py says how."""

from .acting import Acting
from .building import Building
from .fighting import Fighting
from .homestead import Homestead
from .mods import Mods
from .moving import Moving
from .seeing import Seeing
from .surviving import Surviving


class Verbs(Seeing, Moving, Acting, Surviving, Fighting, Homestead, Building, Mods):
    """What farvox.Bot and farvox.aio.AsyncBot have in common."""
