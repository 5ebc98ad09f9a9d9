"""The name under which a reply is stored."""

import hashlib
import json

from .types import Request


def request_key(request: Request, *scope: str) -> str:
    """Hash everything that tells this request from another, within a scope such as a model's name."""
    prompt = request.prompt
    temperature = None if prompt.temperature is None else float(prompt.temperature)
    settings = [prompt.max_tokens, temperature, prompt.stop, prompt.prefill, prompt.choices]
    settings += [repr(prompt.enough)] if prompt.enough else []
    fields = [scope, prompt.messages, settings, int(request.seed), request.phase, int(request.sample)]
    return hashlib.sha256(json.dumps(fields).encode()).hexdigest()[:24]
