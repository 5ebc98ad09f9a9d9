"""The order in which to visit cases."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence

Case = tuple[Hashable, Hashable]


def spread(cases: Sequence[Case], shares: Mapping[Hashable, float], count: int) -> list[Case]:
    """Up to `count` of the (persona, item) cases, ordered so that every prefix is a balanced sample.

    Personas take turns in proportion to their shares (the Sainte-Laguë rule), and each takes its least visited item.
    Ties follow the order of `cases`.
    """
    waiting: dict[Hashable, list[Hashable]] = defaultdict(list)
    for persona, item in cases:
        waiting[persona].append(item)
    personas = list(waiting)
    gaps = [1 / max(shares[persona], 1e-9) for persona in personas]
    turns = sorted((gap / 2, index) for index, gap in enumerate(gaps))
    visits: Counter[Hashable] = Counter()
    order: list[Case] = []
    while turns and len(order) < count:
        time, index = heapq.heappop(turns)
        items = waiting[personas[index]]
        item = min(items, key=visits.__getitem__)
        items.remove(item)
        visits[item] += 1
        order.append((personas[index], item))
        if items:
            heapq.heappush(turns, (time + gaps[index], index))
    return order
