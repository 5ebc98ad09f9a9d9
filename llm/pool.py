"""Several servers of one model, behind litellm's router. A call here is one attempt, and is never retried here."""

import random
import threading
from time import monotonic
from typing import Any

from .faults import RETRIED, Fault, Kind, diagnose

GROUP = "pool"
FIRST_REST_SECONDS, LONGEST_REST_SECONDS = 0.5, 60.0


class Pool:
    """The router shares out the calls, but for those that it would give to a server which has just failed.

    The router's own cool-downs would not do: they skip connection errors, and can shut out every server at once.
    """

    def __init__(self, litellm: Any, servers: list[dict[str, Any]]) -> None:
        deployments = [
            {"model_name": GROUP, "litellm_params": server, "model_info": {"id": f"server-{number}"}}
            for number, server in enumerate(servers)
        ]
        self._router = litellm.Router(deployments, num_retries=0, max_fallbacks=0, disable_cooldowns=True)
        self._faults = {deployment["model_info"]["id"]: 0 for deployment in deployments}  # in a row
        self._resting = dict.fromkeys(self._faults, 0.0)  # until when
        self._lock = threading.Lock()

    def __call__(self, fields: dict[str, Any]) -> Any:
        server = self._choose()
        try:
            response = self._router.completion(model=server, **fields)
        except Exception as error:
            raise self._failed(server, diagnose(error)) from None
        with self._lock:
            self._faults[server], self._resting[server] = 0, 0.0
        return response.model_dump()

    def _choose(self) -> str:
        server = self._router.get_available_deployment(GROUP)["model_info"]["id"]
        with self._lock:
            awake = [name for name, until in self._resting.items() if until <= monotonic()]
            if server not in awake:
                server = random.choice(awake) if awake else min(self._faults, key=self._faults.__getitem__)
            # One call at a time finds out whether a server is back.
            self._rest(server)
        return server

    def _failed(self, server: str, fault: Fault) -> Fault:
        if fault.kind not in RETRIED:
            return fault
        with self._lock:
            self._faults[server] += 1
            self._rest(server)
            if not all(self._faults.values()):
                fault.kind = Kind.PASSING
        return fault

    def _rest(self, server: str) -> None:
        if faults := self._faults[server]:
            self._resting[server] = monotonic() + min(FIRST_REST_SECONDS * 2 ** min(faults, 16), LONGEST_REST_SECONDS)
