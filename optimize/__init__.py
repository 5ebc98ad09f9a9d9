"""The rewriting loop: search among drafts, then confirm the winner."""

from ..runs.settings import Settings
from .driver import search
from .engine import Draft, Engine, Judge, Propose, SearchResult
from .estimates import estimate
from .replaying import replay
from .run import Run, optimize
from .setup import draft_lesson, init, prepare
from .versions import differentiate

__all__ = [
    "Draft",
    "Engine",
    "Judge",
    "Propose",
    "Run",
    "SearchResult",
    "Settings",
    "differentiate",
    "draft_lesson",
    "estimate",
    "init",
    "optimize",
    "prepare",
    "replay",
    "search",
]
