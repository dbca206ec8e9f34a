"""An action being put together on one screen. Its parts so far are JSON in the query string."""

import json
from typing import Any

from core.commands import parse
from core.errors import refusal
from core.nippon import components as c
from core.nippon import offers
from core.nippon.commands.actions.base import MOST_PARTS_OVERRULED, Action, Part, Turn
from core.nippon.state import State
from server.companion import Query, chosen

_LONGEST_DRAFT = 2000


def compose(state: State, query: Query, action: type[Action[Any]], seat: int, extra: bool) -> dict[str, Any]:
    parts = _read_parts(query, action)
    draft = offers.preview(state, action, parts, seat, extra)
    turn = draft.turn
    topics = action.part.topics(turn)
    topic = chosen(query, "topic", topics)
    if topic or not topics:
        choices = offers.part_offers(turn, topic or "")
    else:
        choices = [_shortened(turn, offer) for offer in offers.topic_offers(turn)]
    if len(parts) >= MOST_PARTS_OVERRULED:
        choices = []
    links = [(offer, _link(parts, offer)) for offer in choices]
    # A part can turn out illegal once a printed value is entered. Unless "Anyway" was tapped, the page asks first.
    overrule = bool(draft.broken) and "anyway" in query
    command = action(player=seat, extra=extra, parts=parts, overrule=overrule).as_json() if parts else None
    on_offer = offers.workers_on_offer(state, action.cell)
    return {
        "action": action,
        "draft": draft,
        "extra": extra,
        "question": action.questions[-1 if topic else 0],
        "topic": topics[topic] if topic else "",
        "lack": action.part.lack(turn),
        "possible": [(offer, link) for offer, link in links if not offer.why_not],
        "refused": [(offer, link) for offer, link in links if offer.why_not],
        "cell_links": {offer.topic: link for offer, link in links if offer.topic and not offer.why_not},
        "on_map": action.type_name == "market" and bool(state.regions) and not topic,
        "back": {"topic": None, "parts": _written(parts if topic else parts[:-1])} if topic or parts else None,
        "finish": None if topic else command,
        "workers": on_offer,
        "other_workers": [worker for worker in range(c.WORKER_COLOURS) if worker not in on_offer],
    }


def _shortened(turn: Turn, offer: offers.Offer) -> offers.Offer:
    """A topic with only one possible answer needs no second question."""
    parts = offers.legal_parts(turn, offer.topic)
    only = None if offer.why_not else next(parts, None)
    if only is None or next(parts, None):
        return offer
    return offers.Offer(offer.label, only.describe(turn)[0], part=only, topic=offer.topic)


def _link(parts: list[Part], offer: offers.Offer) -> dict[str, str | None]:
    return {"parts": _written([*parts, offer.part]), "topic": None} if offer.part else {"topic": offer.topic}


def _written(parts: list[Part]) -> str | None:
    return f"[{','.join(part.model_dump_json(exclude_defaults=True) for part in parts)}]" if parts else None


def _read_parts(query: Query, action: type[Action[Any]]) -> list[Part]:
    if "parts" not in query:
        return []
    try:
        raw = json.loads(query["parts"][:_LONGEST_DRAFT])
    except (ValueError, RecursionError):
        raise refusal("malformed.link", "This link is damaged. Choose the action again.") from None
    return parse(action, {"parts": raw}).parts
