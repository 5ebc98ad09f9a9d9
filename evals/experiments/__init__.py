"""Agreement with real experiments, and two known effects as checks on a judge."""

from .comparison import Comparison
from .findings import KnownEffects, known_effects
from .hewitt import hewitt2024
from .predictions import naep_items, oatutor_hints, predict_studies, simplification_comprehension, upworthy

__all__ = [
    "Comparison",
    "KnownEffects",
    "hewitt2024",
    "known_effects",
    "naep_items",
    "oatutor_hints",
    "predict_studies",
    "simplification_comprehension",
    "upworthy",
]
