"""Reach a model, and cache, record and meter its replies."""

from .estimates import DryModel, Estimate
from .model import Model, Usage, models, pool_of
from .prices import Price, dollars
from .recording import Recording
from .spending import CapReached, Spending
from .types import Backend, ModelError, Prompt, Reply, Request, Servers

__all__ = [
    "Backend",
    "CapReached",
    "DryModel",
    "Estimate",
    "Model",
    "ModelError",
    "Price",
    "Prompt",
    "Recording",
    "Reply",
    "Request",
    "Servers",
    "Spending",
    "Usage",
    "dollars",
    "models",
    "pool_of",
]
