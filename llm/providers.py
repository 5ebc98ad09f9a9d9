"""Which package reaches a hosted model, at which address, with which key."""

import logging
import os
from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import urlsplit

from .pool import Pool
from .redact import public_url
from .types import ModelError

OPENAI_URL = "https://api.openai.com/v1"
CONNECT_SECONDS = 3.0
KNOCKS = 3
# Given no key at all, both packages would send OPENAI_API_KEY.
NO_KEY = "none"

Complete = Callable[[dict[str, Any]], Any]
"""Takes the fields of a chat completion request, but for the model, makes one attempt, and returns plain JSON."""


def address(name: str, base_url: str | None) -> str:
    """The server's URL, or "" where litellm chooses it."""
    provider = name.partition("/")[0]
    url = base_url or ((os.environ.get("OPENAI_BASE_URL") or OPENAI_URL) if provider == "openai" else "")
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
    except ValueError:
        valid = False
    if url and not valid:
        raise ModelError("The base URL is not a web address. Give one such as http://localhost:8000/v1.")
    return url


def endpoint(name: str, base_url: str | None) -> str:
    """What tells one server from another, counting the variables by which litellm is redirected."""
    if url := address(name, base_url):
        return public_url(url)
    prefix = name.partition("/")[0].partition("_")[0].upper()
    suffixes = ("_API_BASE", "_BASE_URL", "_ENDPOINT")
    return " ".join(sorted(v for k, v in os.environ.items() if k.startswith(prefix) and k.endswith(suffixes)))


def is_silent(url: str, seconds: float) -> bool:
    """Whether a server takes connections and says nothing, even before it has any work. Any status is an answer."""
    import httpx

    for _ in range(KNOCKS):
        try:
            with httpx.stream(
                "GET", f"{public_url(url)}/models", timeout=httpx.Timeout(seconds, connect=CONNECT_SECONDS)
            ):
                return False
        except httpx.ReadTimeout:
            continue
        except (httpx.HTTPError, httpx.InvalidURL):
            return False  # The calls themselves meet this fault, and report it.
    return True


def connect(name: str, base_urls: Sequence[str], timeout: float) -> Complete:
    """Import the package that this model needs, and check its key. No call is made."""
    provider, slash, model = name.partition("/")
    if not (slash and model and (provider == "openai" or provider in _litellm().provider_list)):
        if not base_urls or not name or name.endswith("/"):
            raise ModelError(
                f"Unknown model {name!r}. Use local, local/HUB_NAME, or PROVIDER/NAME with a provider that litellm "
                "knows (such as openai or anthropic); for your own server, add --base-url."
            )
        provider, model, name = "openai", name, f"openai/{name}"
    if len(base_urls) > 1:
        return Pool(_litellm(), [_litellm_options(name, url, timeout) for url in base_urls])
    base_url = next(iter(base_urls), None)
    if provider == "openai":
        return _through_openai(model, address(name, base_url), base_url, timeout)
    litellm, options = _litellm(), _litellm_options(name, base_url, timeout)
    return lambda fields: litellm.completion(**options, **fields).model_dump()


def _through_openai(model: str, url: str, base_url: str | None, timeout: float) -> Complete:
    if base_url and public_url(base_url) != OPENAI_URL:
        key, headers = _own_server_credentials()
    else:
        key, headers = _key("OPENAI_API_KEY"), {}
        if not key and public_url(url) == OPENAI_URL:
            raise ModelError(f"openai/{model} needs a key. Set OPENAI_API_KEY.")
    import openai

    client = openai.OpenAI(
        api_key=key or NO_KEY,
        base_url=url,
        default_headers=headers,
        max_retries=0,
        timeout=openai.Timeout(timeout, connect=CONNECT_SECONDS),
    )
    # `chat.completions.create` spends a third of a call's CPU on converting to and from its types.
    return lambda fields: client.post("/chat/completions", cast_to=object, body={"model": model, **fields})


def _litellm_options(name: str, base_url: str | None, timeout: float) -> dict[str, Any]:
    import httpx

    litellm = _litellm()
    like_openai = name.partition("/")[0] in ("openai", *litellm.openai_compatible_providers)
    if base_url:
        key, headers = _own_server_credentials()
    else:
        key = litellm.get_llm_provider(name)[2]
        headers = {}
        wanted = litellm.validate_environment(name)["missing_keys"]
        missing = [variable for variable in wanted if variable.endswith("_API_KEY") and not _key(variable)]
        if missing and not key:
            raise ModelError(f"{name} needs a key. Set {missing[0]}.")
        if like_openai:
            key = key or NO_KEY
    return {
        "model": name,
        "api_base": base_url,
        "api_key": key,
        "extra_headers": headers or None,
        "timeout": httpx.Timeout(timeout, connect=CONNECT_SECONDS),
        "num_retries": 0,
        "max_retries": 0,
        # For some providers litellm drops max_retries, and the openai package beneath it then retries twice.
        "allowed_openai_params": ["max_retries"] if like_openai else None,
        "drop_params": True,
    }


def _own_server_credentials() -> tuple[str, dict[str, str]]:
    """The key for a base URL, and headers that blank those which the openai package fills from the environment."""
    key = _key("LESSONLAB_API_KEY") or NO_KEY
    names = [line.partition(":")[0].strip() for line in os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()]
    own = {"OPENAI_ORG_ID": "OpenAI-Organization", "OPENAI_PROJECT_ID": "OpenAI-Project"}
    names += [header for variable, header in own.items() if variable in os.environ]
    return key, {name: f"Bearer {key}" if name.lower() == "authorization" else "" for name in names if name}


def _key(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise ModelError(f"{variable} holds a character that no key has. Set it again.")
    return key


def _litellm() -> Any:
    # Otherwise litellm downloads tables from GitHub, and reads keys and addresses from any .env file that it finds.
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    import litellm

    litellm.suppress_debug_info = True
    # Its log quotes servers' replies, and so any key that they echo.
    logging.getLogger("LiteLLM").disabled = logging.getLogger("LiteLLM Router").disabled = True
    return litellm
