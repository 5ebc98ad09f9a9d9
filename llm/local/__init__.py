"""The embedded model: any chat model that transformers can load, run in this process."""

from .backend import DEFAULT, LocalBackend

__all__ = ["DEFAULT", "LocalBackend"]
