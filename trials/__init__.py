"""Plan, run and read trials with real students. Each name loads its module, and pandas, when first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .allocation import allocate
    from .design import Design
    from .simulation import simulate
    from .trial import Trial

__all__ = ["Design", "Trial", "allocate", "simulate"]
_MODULES = {"Design": "design", "Trial": "trial", "allocate": "allocation", "simulate": "simulation"}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
