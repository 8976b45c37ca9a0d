import asyncio
import hashlib
import json

import pytest

from core.coaching import grading
from core.errors import Refusal
from core.history import fairness, records
from core.modes import tables
from core.privacy import deletion, exports
from core.privacy.deletion import Erasure
from core.shuffle import shuffle
from core.storage.rows import State
from core.twentyone import Game21, Move
from tests.support import ALICE, BOB, GUILD, account, dump, pass_time, player, rows

# Alice has 20, Bob 5 and the dealer 17.
CARDS = "KH 2C 9S QD 3C 8C 4D 5D"


async def lobby(app, *people):
    game = (await tables.host(app, ALICE, GUILD, 5)).table.game_id
    for who in people:
        await tables.join(app, who, game, "5")
    return game


async def dealt(app, *people):
    game = await lobby(app, *people)
    await tables.deal(app, ALICE, game)
    await tables.mark_shown(app, game, 0)
    return game


async def bankrolls(app, *people):
    return [(await account(app, who)).bankroll for who in people]


async def test_eight_join_at_once_and_seven_play_at_once(app):
    crowd, game = [player(n) for n in range(8)], await lobby(app)
    joins = (tables.join(app, who, game, "5") for who in crowd * 2)
    joined = await asyncio.gather(*joins, return_exceptions=True)
    assert ["seats are taken" in str(each) for each in joined] == ([False] * 7 + [True]) * 2
    await tables.deal(app, ALICE, game)

    seven = crowd[:7]
    hits = await asyncio.gather(*(tables.play(app, who, game, 0, Move.HIT) for who in seven * 2))
    assert [len(seat.hand) for seat in hits[-1].view.players] == [3] * 7
    await asyncio.gather(*(tables.play(app, who, game, 7, Move.HOLD) for who in seven * 2))
    view = (await tables.look(app, game)).view
    expected = [1_500 + view.outcome(at).payout(500) for at in range(7)]
    assert await bankrolls(app, *seven) == expected


async def test_the_deck_follows_from_the_first_fingerprint_and_the_seats_phrases(app):
    await fairness.show(app, ALICE, "red")
    await fairness.show(app, BOB, "green")
    game = await lobby(app)
    promised = (await tables.look(app, game)).proof.fingerprint
    for who in (BOB, player(1), ALICE):
        await tables.join(app, who, game, "1")
    await tables.deal(app, ALICE, game)
    for who in (ALICE, BOB, player(1)):
        assert (await records.record(app, ALICE, game)).proof.secret is None
        shown = await tables.play(app, who, game, 0, Move.HOLD)
    secret = bytes.fromhex(shown.proof.secret)
    assert hashlib.sha256(secret).hexdigest() == promised
    assert Game21.deal(shuffle(secret, "green||red"), 1, 1, 1).dealer == shown.view.dealer


async def test_leaving_refunds_only_before_the_deal(app):
    game = await lobby(app, ALICE, BOB)
    await tables.leave(app, BOB, game)
    assert await bankrolls(app, BOB) == [2_000]
    await tables.join(app, BOB, game, "7")
    await tables.deal(app, ALICE, game)
    assert len((await tables.leave(app, BOB, game)).seats) == 2
    assert await bankrolls(app, BOB) == [1_300]


async def test_who_may_do_what(app):
    game, other = await lobby(app), (await tables.host(app, player(1), GUILD, 5)).table.game_id
    await tables.join(app, BOB, game, "5")
    with pytest.raises(Refusal, match="Only the host"):
        await tables.deal(app, BOB, game)
    with pytest.raises(Refusal, match="another table"):
        await tables.join(app, BOB, other, "5")
    with pytest.raises(Refusal, match="another server"):
        await tables.host(app, BOB, GUILD + 1, 6)
    await tables.deal(app, ALICE, game)
    with pytest.raises(Refusal, match="no longer taking seats"):
        await tables.join(app, ALICE, game, "5")
    with pytest.raises(Refusal, match="no seat"):
        await tables.play(app, ALICE, game, 0, Move.HIT)


async def test_each_seat_has_60_seconds_from_its_own_last_move(app, clock, stack):
    stack(CARDS)
    game = await dealt(app, ALICE, BOB)
    clock.advance(59)
    assert await pass_time(app) == []
    await tables.play(app, BOB, game, 0, Move.HIT)
    await tables.mark_shown(app, game, 1)
    clock.advance(1)
    (shown,) = await pass_time(app)
    assert [seat.is_done for seat in shown.view.players] == [True, False]
    clock.advance(59)
    (shown,) = await pass_time(app)
    assert shown.state is State.FINISHED
    await grading.grade_some(app)
    alice = await account(app, ALICE)
    assert (alice.bankroll, alice.wins, alice.games, alice.grades) == (2_750, 1, 1, "")


@pytest.mark.parametrize("seconds", [59, 60])
async def test_a_last_press_racing_the_deadline_settles_once(app, clock, stack, seconds):
    stack("KH 9S QD 8C 5D")
    game = await dealt(app, ALICE)
    clock.advance(seconds)
    press = tables.play(app, ALICE, game, 0, Move.HIT)
    shown, *_ = await asyncio.gather(press, pass_time(app), pass_time(app))
    assert (shown.state, shown.ply) == (State.FINISHED, 1)
    assert await rows(app, "SELECT COUNT(*) FROM ledger") == [(3,)]


async def test_showing_an_older_state_starts_no_clock_for_a_newer_hand(app, clock, stack):
    stack(CARDS)
    game = await dealt(app, ALICE, BOB)
    await tables.play(app, BOB, game, 0, Move.HIT)
    await tables.mark_shown(app, game, 0)
    clock.advance(60)
    (shown,) = await pass_time(app)
    assert [seat.was_forced for seat in shown.seats] == [True, False]


async def test_a_deadline_that_is_found_long_after_gives_a_fresh_turn(app, clock):
    game = await dealt(app, ALICE)
    clock.advance(120)
    (shown,) = await pass_time(app)
    assert (shown.ply, shown.is_unshown) == (0, True)
    await tables.mark_shown(app, game, 0)
    clock.advance(60)
    assert [shown.state for shown in await pass_time(app)] == [State.FINISHED]


async def test_one_host_opens_one_lobby_though_they_have_no_account_to_lock(app):
    opened = await asyncio.gather(*(tables.host(app, ALICE, GUILD, 5) for _ in range(4)))
    assert len({each.table.game_id for each in opened}) == 1
    assert await account(app, ALICE) is None


async def test_an_empty_lobby_closes_and_two_presses_open_one_next_round(app, clock):
    game = await lobby(app)
    clock.advance(60)
    assert [shown.state for shown in await pass_time(app)] == [State.CLOSED]
    one, two = await asyncio.gather(*(tables.play_again(app, who, game) for who in (BOB, ALICE)))
    assert one == two
    assert (one.state, one.host) == (State.LOBBY, None)


async def test_deleting_waits_for_the_round_and_leaves_the_seat_anonymous(app, stack):
    stack(CARDS)
    game = await dealt(app, ALICE, BOB)
    assert await deletion.forget(app, ALICE.id) is Erasure.AFTER_THE_ROUND
    await tables.play(app, ALICE, game, 0, Move.HOLD)
    assert await account(app, ALICE)
    shown = await tables.play(app, BOB, game, 0, Move.HOLD)
    assert ([seat.name for seat in shown.seats], shown.host) == ([None, "Bob"], None)
    stored = str(await dump(app))
    assert str(ALICE.id) not in stored
    assert "Alice" not in stored
    (exported,) = json.loads((await exports.export(app, BOB, 10**6)).data)["games"]
    assert (exported["kind"], exported["hand"], exported["outcome"]) == ("table", "2C 3C", "lose")


async def test_a_waiting_deletion_happens_on_leaving_the_lobby(app):
    game = await lobby(app, BOB)
    await deletion.forget(app, BOB.id)
    await tables.leave(app, BOB, game)
    assert await account(app, BOB) is None


async def test_a_host_who_has_never_played_is_told_that_their_data_was_deleted(app):
    await lobby(app, BOB)
    assert await deletion.forget(app, ALICE.id) is Erasure.DONE
    assert str(ALICE.id) not in str(await dump(app))
    assert await deletion.forget(app, ALICE.id) is Erasure.NOTHING_STORED
