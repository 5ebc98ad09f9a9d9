"""The rewriting loop: search among drafts, then confirm the winner."""

from ..runs.settings import Settings
from .driver import search
from .engine import Draft, Engine, Judge, Propose, SearchResult
from .run import Run, optimize, replay

__all__ = ["Draft", "Engine", "Judge", "Propose", "Run", "SearchResult", "Settings", "optimize", "replay", "search"]
