"""Hiding from the global boards, and taking a copy of one's data."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from core.players.refusals import DeletedDuringExport, NothingToExport
from core.runtime.app import App, Caller, reads, writes
from core.services.accounts import account_for
from core.services.daily import date_of
from core.services.records import Record, ended_records, open_records
from core.shuffle import fingerprint
from core.solitaire import SolitaireView
from core.storage.boards import GLOBAL, home_scope
from core.storage.ledger import load_entries
from core.storage.schema import members, standings, tables
from core.storage.tx import Tx
from core.twentyone.text import dealer_text

Json = dict[str, Any]

PART_LIMIT = 8 * 1024 * 1024
CHUNK = 100  # rows read at a time, so that a long export lets other players' presses through


@dataclass(frozen=True, slots=True)
class Export:
    data: bytes
    resume: tuple[int, int] | None  # the games and entries done so far, if there are more


@reads
def is_hidden(tx: Tx, caller: Caller) -> bool:
    return account_for(tx, caller.id).hidden


@writes
def set_hidden(tx: Tx, caller: Caller, hidden: bool) -> None:
    account = account_for(tx, caller.id)
    account.hidden = hidden
    for table in (members, standings):
        home = table.update().where(table.c.user_id == caller.id, table.c.scope <= GLOBAL)
        tx.execute(home.values(scope=home_scope(account)))


async def export(app: App, caller: Caller, limit: int, done: tuple[int, int] = (0, 0)) -> Export:
    """A JSON file of at most `limit` bytes, with the games and entries that come after `done`."""
    head = await _head(app, caller)
    text = json.dumps(head, indent=1, ensure_ascii=False).removesuffix("\n}").encode()
    room = min(limit, PART_LIMIT) - len(text) - 100
    reached, is_complete = [], True
    totals = head["player"]["games"], head["player"]["entries"]
    lists = zip(("games", "ledger"), (_games, _entries), done, totals, strict=True)
    for name, read, at, total in lists:
        lines: list[bytes] = []
        while is_complete and at < total:
            rows = await read(app, caller, range(at + 1, min(at + CHUNK, total) + 1))
            if not rows:
                raise DeletedDuringExport
            for row in rows:
                line = json.dumps(row, ensure_ascii=False).encode()
                room -= len(line) + 4
                if room < 0:
                    is_complete = False
                    break
                lines.append(b"\n  " + line)
                at += 1
        text += b',\n "%s": [%s\n ]' % (name.encode(), b",".join(lines))
        reached.append(at)
    text += b',\n "more_parts": %s\n}\n' % json.dumps(not is_complete).encode()
    return Export(text, None if is_complete else (reached[0], reached[1]))


def _time(seconds: int | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat()


@reads
def _head(tx: Tx, caller: Caller) -> Json:
    account = tx.account(caller.id)
    if not account:
        raise NothingToExport
    player = dict(vars(account))
    player["next_fingerprint"] = fingerprint(player.pop("next_secret"))
    player["rebought_at"] = _time(account.rebought_at)
    # Ids are strings, as many JSON readers round numbers this long.
    player |= {key: str(player[key]) for key in ("user_id", "last_round", "last_solitaire")}

    def rows(table: sa.Table) -> list[sa.Row[*tuple[Any, ...]]]:
        return list(tx.query(sa.select(table).filter_by(user_id=caller.id)))

    def server(scope: int) -> str | None:
        return str(scope) if scope > GLOBAL else None

    hosted = sa.select(tables.c.guild_id, sa.func.count()).filter_by(host_id=caller.id)
    return {
        "format": 1,
        "money": "cents",
        "exported_at": _time(tx.now),
        "player": player,
        "names": [
            {"server": server(row.scope), "name": row.name, "seen": str(date_of(row.seen_day))}
            for row in rows(members)
        ],
        "boards": [
            {"server": server(row.scope), "board": row.board, "value": row.value}
            for row in rows(standings)
        ],
        "tables_hosted": [
            {"server": str(guild_id), "rounds": count}
            for guild_id, count in tx.query(hosted.group_by(tables.c.guild_id))
        ],
        "open_games": [_game(record) for record in open_records(tx, caller.id)],
    }


@reads
def _games(tx: Tx, caller: Caller, numbers: range) -> list[Json]:
    return [_game(record) for record in ended_records(tx, caller.id, numbers)]


@reads
def _entries(tx: Tx, caller: Caller, numbers: range) -> list[Json]:
    return [
        {key: value for key, value in vars(entry).items() if key != "user_id"}
        | {"at": _time(entry.at), "game_id": str(entry.game_id) if entry.game_id else None}
        for entry in load_entries(tx, caller.id, numbers)
    ]


def _game(record: Record) -> Json:
    seat, view = record.seat, record.view
    game: Json = {
        "id": str(seat.game_id),
        "number": seat.number,
        "kind": record.kind,
        "state": record.state,
        "started_at": _time(record.started_at),
        "ended_at": _time(record.ended_at),
        "moves": record.moves,
        "hinted_at": seat.hinted_at,
        "fingerprint": record.proof.fingerprint,
        "phrase": record.proof.phrase or seat.seat_phrase,
        "secret": record.proof.secret,
    }
    if isinstance(view, SolitaireView):
        board = {slot: str(card) for slot, card in view.board.items()}
        day = None if seat.day is None else str(date_of(seat.day))
        return game | {"day": day, "board": board, "score": seat.score}
    game |= {"wager": seat.wager, "outcome": seat.outcome}
    if view:
        game |= {"dealer": dealer_text(view), "hand": str(view.players[record.seat_index].hand)}
    return game
