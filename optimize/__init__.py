"""The rewriting loop: search among drafts, then confirm the winner."""

from .driver import search
from .engine import Draft, Engine, Judge, Propose, SearchResult

__all__ = ["Draft", "Engine", "Judge", "Propose", "SearchResult", "search"]
