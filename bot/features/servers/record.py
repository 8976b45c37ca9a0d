"""Admin actions, as sentences."""

from typing import Any

from bot.framework import markup
from core.money import dollars
from core.servers.schema import AdminAction
from core.translation import N_, _

_SENTENCES = {
    "reset": N_("{admin} ended the season."),
    "ban": N_("{admin} banned {member}."),
    "unban": N_("{admin} unbanned {member}."),
    "adjust": N_("{admin} adjusted the bankroll of {member}."),
    "economy": N_("{admin} chose the shared economy."),
}
SEASONS = {
    "off": N_("no seasons"),
    "weekly": N_("weekly seasons"),
    "monthly": N_("monthly seasons"),
}


def person(name: str | None) -> str:
    return _("(deleted)") if name is None else markup.name(name)


def sentence(action: AdminAction, details: dict[str, Any]) -> str:
    people = {"admin": person(action.admin_name), "member": person(action.member_name)}
    if action.kind == "adjust" and details:
        amount, reason = dollars(details["amount"], signed=True), markup.plain(details["reason"])
        message = N_("{admin} adjusted {member} by {amount}: {reason}")
        return _(message, amount=amount, reason=reason, **people)
    if action.kind == "economy" and details["mode"] == "own":
        return _(
            "{admin} set the server's own economy: start {start}, limit {limit}, "
            "daily rounds {rounds}, {seasons}.",
            start=dollars(details["start"]),
            limit=dollars(details["limit"]),
            rounds=markup.number(details["rounds"]) if details["rounds"] else "∞",
            seasons=_(SEASONS[details["season"]]),
            **people,
        )
    message = _SENTENCES.get(action.kind, N_("{admin} used /server {subcommand}."))
    return _(message, subcommand=action.kind, **people)
