"""What the audit catches."""

from pathlib import Path

import pytest

from core import reminders
from core.admin import server_seasons, servers
from core.admin.seasons import end_season, finish_season
from core.days import DAY
from core.modes import rivals, solo21, tables
from core.operator.audit import audit
from core.privacy import deletion
from core.runtime import findings
from core.solitaire import Rival
from core.storage.schema import players, scorecards, wallets
from tests.faults.scenes import a_bit_of_everything, against, assert_sound, lobby, on_sqlite, tamper
from tests.support import ALICE, BOB, GUILD, account, fill_board, hold_a_round, pass_time, player

HERS, HIS = f"user_id = {ALICE.id}", f"user_id = {BOB.id}"
HER_ROUND = "kind = '21' AND state = 'finished'"

TAMPERINGS = {
    "balance": (f"UPDATE wallets SET bankroll = bankroll + 1 WHERE {HERS}", "bankroll is"),
    "amount": (f"UPDATE ledger SET amount = -1 WHERE {HERS} AND number = 2", "entry 2's bankroll"),
    "missing entry": (f"DELETE FROM ledger WHERE {HERS} AND number = 2", "entry 2 is missing"),
    "missing last entry": (f"DELETE FROM ledger WHERE {HIS} AND number = 4", "unsettled wager"),
    "invented entry": (
        "INSERT INTO ledger "
        "(user_id, economy, number, kind, note, amount, bankroll, in_play, at, game_id) "
        f"VALUES ({ALICE.id}, 0, 6, 'win', '', 100, 100, 0, 0, 7)",
        "no settled seat",
    ),
    "move": (f"UPDATE games SET moves = '' WHERE {HER_ROUND}", "its state is finished"),
    "placing": (
        "UPDATE games SET moves = '16 2 3 4 5 6 7 8 9 10 11 12 13 14 15 1' WHERE kind = 'daily'",
        "its score is",
    ),
    "illegal move": (f"UPDATE games SET moves = '0:hold 0:hit' WHERE {HER_ROUND}", "corrupt"),
    "nonsense": ("UPDATE games SET kind = 'poker', deck = 'x'", "corrupt"),
    "deck": ("UPDATE games SET phrase = 'other' WHERE kind = 'table'", "its deck does not"),
    "day's secret": (
        "UPDATE dailies SET secret = (SELECT next_secret FROM players LIMIT 1)",
        "day",
    ),
    "outcome": (
        "UPDATE seats SET outcome = CASE outcome WHEN 'win' THEN 'tie' ELSE 'win' END "
        f"WHERE {HIS} AND number = 1",
        "seat 1's outcome",
    ),
    "wager": (
        f"UPDATE seats SET wager = 1, staked = 1 WHERE {HERS} AND number = 1",
        "the wager that entry 3",
    ),
    "payout": (f"UPDATE seats SET payout = 1 WHERE {HERS} AND number = 1", "seat 0's payout"),
    "rules": (f"UPDATE games SET rules = 'other' WHERE {HER_ROUND}", "corrupt"),
    "missing seat": (f"DELETE FROM seats WHERE {HERS} AND number = 2", "it has 0 seats"),
    "missing game": (f"DELETE FROM games WHERE {HER_ROUND}", "seats.game_id is missing"),
    "missing player": (f"DELETE FROM players WHERE {HERS}", "wallets.user_id is missing"),
    "lost deadline": ("UPDATE games SET kind = 'daily' WHERE state = 'open'", "deadline"),
    "grade": (f"UPDATE players SET grades = grades || '1' WHERE {HERS}", "grades is"),
    "standing": (f"UPDATE standings SET value = 1 WHERE scope = {GUILD}", "standing in scope"),
    "missing standing": ("DELETE FROM standings WHERE board LIKE 'daily%'", "0 is missing"),
    "hiding": (f"UPDATE players SET hidden = TRUE WHERE {HERS}", "global scope"),
}
NOT_COUNTED = {
    *("user_id", "economy"),
    *("rebought_at", "season_result"),  # These are empty until a rebuy or a season.
}


@pytest.mark.parametrize(("statement", "finding"), TAMPERINGS.values(), ids=TAMPERINGS)
async def test_tampering_is_found(app, statement, finding):
    await a_bit_of_everything(app)
    await tamper(app, statement)
    assert finding in "\n".join((await audit(app)).problems)


@pytest.mark.parametrize(
    ("statement", "finding"),
    [
        ("DELETE FROM timers WHERE name = 'reminders.due'", "have no timer"),
        ("UPDATE reminders SET state = 'off'", "whose reminders are off"),
        ("UPDATE reminders SET state = 'loud'", "corrupt"),
        ("UPDATE reminders SET hour = 24", "no hour 24"),
        ("UPDATE reminders SET unanswered = 4", "4 are counted"),
    ],
)
async def test_tampering_with_reminders_is_found(app, statement, finding):
    await hold_a_round(app, ALICE)
    await reminders.start(app, ALICE, "de")
    await tamper(app, statement)
    assert finding in "\n".join((await audit(app)).problems)


@pytest.mark.parametrize(
    ("statement", "finding"),
    [
        ("UPDATE rival_games SET moves = '1 1' WHERE rival = 'casual'", "corrupt"),
        ("UPDATE rival_games SET moves = '1 2' WHERE rival = 'casual'", "board is not full"),
        ("UPDATE rival_games SET moves = NULL WHERE rival = 'beginner'", "rival has no moves"),
        ("UPDATE rival_games SET moves = NULL WHERE rival = 'casual'", "no timer"),
        (  # The win becomes a draw.
            "UPDATE rival_games SET moves = (SELECT moves FROM games WHERE id = game_id) "
            "WHERE rival = 'beginner'",
            "rival.beginner",
        ),
        ("UPDATE rival_games SET rival = 'coach' WHERE rival = 'beginner'", "rival.coach"),
        ("UPDATE rival_games SET rival = 'nobody' WHERE rival = 'casual'", "corrupt"),
        ("DELETE FROM rival_games WHERE rival = 'beginner'", "has no rival"),
        ("DELETE FROM rival_games WHERE rival = 'casual'", "has no rival"),
        ("DELETE FROM timers WHERE name = 'rival.think'", "no timer"),
        ("UPDATE progress SET value = 2 WHERE track = 'rival.beginner'", "rival.beginner"),
    ],
)
async def test_tampering_with_rivals_is_found(app, statement, finding):
    """Alice has won against Beginner. Two games are open, and Regular has yet to play its own."""
    await fill_board(app, ALICE, *await against(app, ALICE))
    await rivals.start(app, ALICE, Rival.CASUAL)
    await pass_time(app)
    await rivals.start(app, ALICE, Rival.REGULAR)
    await assert_sound(app)
    await tamper(app, statement)
    assert finding in "\n".join((await audit(app)).problems)


async def test_every_number_in_an_account_is_recounted(app):
    await a_bit_of_everything(app)
    report = await audit(app)
    assert (report.players, report.games, report.entries, report.problems) == (2, 5, 9, [])
    columns = [*players.c, *wallets.c, *scorecards.c]
    numbers = {column.name: column.table for column in columns if column.type.python_type is int}
    for name in sorted(numbers.keys() - NOT_COUNTED):
        await tamper(app, f"UPDATE {numbers[name]} SET {name} = {name} + 1 WHERE {HERS}")
        (problem,) = (await audit(app)).problems
        assert problem.startswith(f"Player {ALICE.id}: {name} is ")
        await tamper(app, f"UPDATE {numbers[name]} SET {name} = {name} - 1 WHERE {HERS}")


@pytest.mark.parametrize("change", ["+ 1", "- 1"])
@pytest.mark.parametrize("name", ["round_day", "rounds", "season", "season_result"])
async def test_a_wallets_day_and_season_are_recounted(app, name, change):
    await servers.set_economy(app, BOB, GUILD, servers.EconomyChange(True))
    await hold_a_round(app, ALICE)
    await server_seasons.reset(app, BOB, GUILD, 0)
    await finish_season(app, GUILD)
    await tables.leave(app, ALICE, await lobby(app, ALICE))
    await assert_sound(app)
    await tamper(app, f"UPDATE wallets SET {name} = {name} {change} WHERE economy = {GUILD}")
    (problem,) = (await audit(app)).problems
    assert problem.startswith(f"Player {ALICE.id} in server {GUILD}: {name} is ")


async def test_rounds_from_before_a_deletion_are_no_problem(app, clock):
    await servers.set_economy(app, BOB, GUILD, servers.EconomyChange(True))
    await hold_a_round(app, ALICE)
    await deletion.forget(app, ALICE.id)
    await hold_a_round(app, ALICE)
    await assert_sound(app)
    clock.advance(DAY)
    await hold_a_round(app, ALICE)
    await tamper(app, f"UPDATE wallets SET rounds = 2 WHERE economy = {GUILD}")
    assert "rounds is 2, but should be 1" in "\n".join((await audit(app)).problems)


async def test_last_seasons_leaders_are_held_to_the_ledger(app):
    await hold_a_round(app, ALICE)
    await end_season(app)
    await tamper(app, "UPDATE season_leaders SET value = 1 WHERE scope = 0")
    (problem,) = (await audit(app)).problems
    assert "season standing in scope 0 is 1" in problem


async def test_refunds_and_anonymous_seats_are_no_problem(app):
    game_id = await lobby(app, ALICE, BOB)
    await tables.leave(app, BOB, game_id)
    await tables.join(app, BOB, game_id, "3")
    await assert_sound(app)
    await tables.deal(app, ALICE, game_id)
    await deletion.forget(app, BOB.id)
    for who in (ALICE, BOB):
        await tables.play(app, who, game_id, 0, "hold")
    assert await account(app, BOB) is None
    await hold_a_round(app, BOB)
    await assert_sound(app)


async def test_a_corrupt_player_does_not_spoil_the_next(app):
    await a_bit_of_everything(app)
    await tamper(app, f"UPDATE ledger SET kind = 'gift' WHERE {HERS} AND number = 2")
    (problem,) = (await audit(app)).problems
    assert problem.startswith(f"Player {ALICE.id}: a row is corrupt")


async def test_many_problems_are_all_counted_but_not_all_kept(app, monkeypatch):
    monkeypatch.setattr(findings, "PROBLEMS_KEPT", 3)
    monkeypatch.setattr(findings, "ROWS_AT_A_TIME", 2)
    for number in range(5):
        await solo21.deal(app, player(number), "1")
    await tamper(app, "UPDATE scorecards SET wins = 9")
    report = await audit(app)
    assert (report.problem_count, len(report.problems)) == (5, 3)


@on_sqlite
async def test_text_where_a_number_belongs_is_reported(app):
    await a_bit_of_everything(app)
    await tamper(app, "UPDATE seats SET score = 'many', hinted_at = 'never'")
    assert "a row is corrupt" in "\n".join((await audit(app)).problems)


@on_sqlite
async def test_a_damaged_file_is_reported(app):
    await a_bit_of_everything(app)
    await app.database.close()  # Its engines connect again when asked.
    file = Path(app.database.url.database)
    whole = file.read_bytes()
    file.write_bytes(whole[:-20_000] + b"\xff" * 20_000)
    assert "damage" in "\n".join((await audit(app)).problems)
