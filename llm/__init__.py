"""Reach a model, and cache, record and meter its replies."""

from .model import Model, Usage, models
from .recording import Recording
from .types import Backend, ModelError, Prompt, Reply, Request

__all__ = ["Backend", "Model", "ModelError", "Prompt", "Recording", "Reply", "Request", "Usage", "models"]
