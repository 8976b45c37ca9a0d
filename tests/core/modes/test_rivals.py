"""Games against a rival: what is stored, what stays hidden, and the ladder."""

import asyncio
import json

import pytest

from core.cards import Deck
from core.coaching import drills, grading, reviews
from core.errors import Refusal
from core.history import records
from core.modes import rivals, solitaire
from core.modes.rivals import Ladder
from core.operator.audit import audit
from core.privacy import deletion, exports
from core.runtime.backlog import CoachBusy
from core.runtime.timers import RETRY_AFTER
from core.shuffle import fingerprint, shuffle
from core.solitaire import Rival
from tests.bot.features.test_solitaire import BEST
from tests.support import ALICE, BOB, dump, fill_board, pass_time, rows

DECK = Deck.stacked(Deck.parse(BEST))
WINNING, LOSING = range(1, 17), (11, 12, 13, 14, 15, 16, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10)


async def start(app, rival=Rival.REGULAR, who=ALICE):
    shown = await rivals.start(app, who, rival)
    await pass_time(app)
    return shown


async def play(app, slots, rival=Rival.REGULAR):
    return await fill_board(app, ALICE, await start(app, rival), slots)


async def exported(app):
    return json.loads((await exports.export(app, ALICE, 10**6)).data)


async def busy(*args):
    raise CoachBusy


async def test_nothing_shows_a_move_or_a_card_ahead_of_the_players_own(app):
    shown = await start(app)
    ((stored,),) = await rows(app, "SELECT deck FROM games")
    theirs = list(Rival.REGULAR.play(Deck.parse(stored)).board.items())
    for ply, slot in enumerate(range(1, 16), start=1):
        shown = await fill_board(app, ALICE, shown, [slot])
        record = await records.record(app, ALICE, shown.game_id)
        for view in (shown.view, record.view):
            assert list(view.their_board.items()) == theirs[:ply]
            assert (view.their_score, view.lead) == (None, None)
        export = await exported(app)
        (game,) = export["open_games"]
        assert game["rival"]["moves"] == [str(slot) for slot, _ in theirs[:ply]]
        assert (game["rival"]["score"], game["secret"]) == (None, None)
        assert not any(f'"{card}"' in json.dumps(export) for card in stored.split()[ply + 1 :])
    await grading.grade_all(app)
    assert not (await drills.ask(app, ALICE, "solitaire")).due
    with pytest.raises(reviews.GameNotOver):
        await reviews.review(app, ALICE, shown.game_id)
    with pytest.raises(Refusal, match="no hints"):
        await solitaire.hint(app, ALICE, shown.game_id, shown.ply)
    with pytest.raises(Refusal):
        await solitaire.look(app, BOB, shown.game_id)


async def test_a_game_is_graded_drilled_and_checkable_and_on_no_leaderboard(app):
    await start(app)
    before = await dump(app)
    ended = await play(app, WINNING)
    await grading.grade_all(app)
    after = await dump(app)
    for table in ("standings", "wallets", "ledger", "duel_ratings"):
        assert after[table] == before[table]
    assert (await drills.ask(app, ALICE, "solitaire")).due

    proof = (await records.record(app, ALICE, ended.game_id)).proof
    secret = bytes.fromhex(proof.secret)
    theirs = Rival.REGULAR.play(shuffle(secret, proof.phrase))
    assert fingerprint(secret) == proof.fingerprint
    assert (ended.view.their_board, ended.view.their_score) == (theirs.board, theirs.score)
    assert (await exported(app))["games"][0]["rival"] == {
        "name": "regular",
        "moves": [str(slot) for slot in theirs.moves],
        "score": theirs.score,
        "shared": False,
    }
    assert (await audit(app)).problems == []


async def test_a_retrained_coach_changes_no_game(app, monkeypatch):
    ended, unfinished = await play(app, WINNING), await play(app, [1, 2, 3])
    monkeypatch.setattr(Rival, "slot", None)  # Asking it anything would be a fault.
    monkeypatch.setattr(app.worker, "slow", None)
    await rivals.wait_for_rival(app, ALICE, unfinished.game_id)
    assert (await solitaire.look(app, ALICE, ended.game_id)).view == ended.view
    finished = await fill_board(app, ALICE, unfinished, range(4, 17))
    assert finished.view.their_board.items() >= unfinished.view.their_board.items()
    assert finished.is_over and (await audit(app)).problems == []


async def test_with_a_busy_coach_a_full_board_waits_for_its_result(app, clock, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(app.worker, "slow", busy)
        full = await play(app, WINNING)
        assert (full.is_over, full.view.card, full.view.their_board) == (False, None, None)
        assert not (await solitaire.give_up(app, ALICE, full.game_id, full.ply)).is_over
        assert (await start(app)).game_id == full.game_id
        (problem,) = (await audit(app)).problems
        assert "The timer rival.think" in problem
    clock.advance(RETRY_AFTER)
    await asyncio.gather(pass_time(app), rivals.wait_for_rival(app, ALICE, full.game_id))
    ended = await solitaire.look(app, ALICE, full.game_id)
    assert ended.view.lead == ended.score - ended.view.their_score
    assert await rows(app, "SELECT games, solitaire_games FROM players") == [(1, 1)]
    assert (await audit(app)).problems == []


@pytest.mark.parametrize("setback", ["loss", "draw", "giving up"])
async def test_only_two_wins_in_a_row_beat_a_rival(app, stack, setback):
    stack(BEST)
    assert (await play(app, WINNING)).view.lead > 0
    if setback == "giving up":
        await solitaire.give_up(app, ALICE, (await start(app)).game_id, 0)
    else:
        ended = await play(app, LOSING if setback == "loss" else Rival.REGULAR.play(DECK).moves)
        assert ended.view.lead < 0 if setback == "loss" else ended.view.lead == 0
    assert not (await play(app, WINNING)).milestones
    await play(app, LOSING, Rival.COACH)  # Another rival's game breaks no run.
    assert (await rivals.ladder_of(app, ALICE.id)).beaten == set()

    assert (await play(app, WINNING)).milestones == [rivals.milestone_for(Rival.REGULAR)]
    assert not (await play(app, WINNING)).milestones
    await play(app, LOSING)
    assert (await rivals.ladder_of(app, ALICE.id)).beaten == {Rival.REGULAR}
    assert all("its deck does not come" in each for each in (await audit(app)).problems)


@pytest.mark.parametrize(
    ("beaten", "won_once", "next_"),
    [
        ("", None, "beginner"),
        ("", "regular", "regular"),
        ("beginner", None, "casual"),
        ("regular", "casual", "sharp"),
        ("beginner coach", None, "casual"),
        (" ".join(Rival), None, None),
    ],
)
def test_the_next_rival(beaten, won_once, next_):
    wins = {rival: int(rival == won_once) for rival in Rival}
    assert Ladder(frozenset(map(Rival, beaten.split())), wins).next == next_


async def test_each_rival_has_one_open_game(app):
    shown = await asyncio.gather(*(rivals.start(app, ALICE, rival) for rival in [*Rival, *Rival]))
    assert len({each.game_id for each in shown}) == len(Rival)
    assert [each.rival for each in (await rivals.status_of(app, ALICE)).open_games] == list(Rival)


async def test_deleting_a_player_leaves_nothing_even_if_the_rival_has_yet_to_play(app):
    await play(app, WINNING)
    await rivals.start(app, ALICE, Rival.SHARP)
    await deletion.forget(app, ALICE.id)
    assert (await audit(app)).problems == []
    await pass_time(app)
    assert not await rows(app, "SELECT 1 FROM rival_games UNION SELECT 1 FROM progress")
    assert not await rows(app, "SELECT 1 FROM timers WHERE name = 'rival.think'")
