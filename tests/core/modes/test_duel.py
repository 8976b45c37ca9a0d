"""The rules of a duel, its limits, and what a deletion leaves."""

import json
import re
from dataclasses import replace

import pytest

from core.admin.voiding import void
from core.days import DAY
from core.history import fairness
from core.history import records as history
from core.modes import duel, solitaire
from core.modes.duel import Stage
from core.modes.duel.loaded import DuelGone
from core.modes.duel.mode import NoDuelHints
from core.modes.duel.use_cases import (
    NotInvited,
    NotYourDuel,
    OpponentGone,
    OwnChallenge,
    RematchOpen,
    TooManyDuels,
)
from core.operator.audit import audit
from core.privacy import deletion, exports
from core.runtime import outages
from core.servers.gate import Banned
from core.servers.schema import Ban
from core.shuffle import fingerprint, shuffle
from tests.duels import (
    CHANNEL,
    DECK,
    HIGH,
    HIGH_SCORE,
    LOW,
    LOW_SCORE,
    accepted,
    board_of,
    challenged,
    fill,
    give_up,
    rating_of,
    results,
    won_by,
)
from tests.faults.scenes import assert_sound, tamper
from tests.support import ALICE, BOB, GUILD, account, dump, pass_time, player, rows

CAROL = player(3)


@pytest.mark.parametrize(
    ("first", "second", "expected", "ratings"),
    [
        (HIGH, LOW, ["win", "loss"], [1662, 1338]),
        (LOW, HIGH, ["loss", "win"], [1338, 1662]),
        (LOW, LOW, ["draw", "draw"], [1500, 1500]),
        ("gives up", LOW, ["loss", "win"], []),
        (LOW, HIGH[:15], ["win", "loss"], [1662, 1338]),
        ("gives up", "gives up", [None, None], []),
        ("gives up", [], [None, None], []),
        ([], HIGH[:3], [None, None], []),
    ],
)
async def test_who_wins(app, clock, stack, first, second, expected, ratings):
    assert HIGH_SCORE > LOW_SCORE
    stack(DECK)
    state = await accepted(app)
    for who, play in ((ALICE, first), (BOB, second)):
        await (give_up(app, state, who) if play == "gives up" else fill(app, state, who, play))
    clock.advance(DAY)
    await pass_time(app)
    state = await duel.look(app, state.id)
    stage = Stage.DECIDED if any(expected) else Stage.VOID
    assert (state.stage, results(state)) == (stage, expected)
    assert [each.ratings[1] for each in state.players if each.ratings] == ratings
    for who in (ALICE, BOB):
        stored = await account(app, who)
        assert (stored.games, stored.bankroll, stored.solitaire_games) == (1, 2_000, 0)
        assert stored.solitaire_best is stored.solitaire_ranked is None


async def test_the_deck_comes_from_the_challenges_fingerprint_and_both_phrases(app):
    made = await challenged(app)
    await fairness.show(app, ALICE, "mine")
    await fairness.show(app, BOB, "yours")
    state = await duel.accept(app, BOB, made.id)
    await fill(app, state, ALICE, range(1, 17))
    await fill(app, state, BOB, range(1, 17))
    state = await duel.catch_up(app, state.id)
    secret = bytes.fromhex(state.proof.secret)
    assert fingerprint(secret) == made.proof.fingerprint
    dealt = dict(zip(range(1, 17), shuffle(secret, "mine|yours"), strict=False))
    assert [each.board for each in state.players] == [dealt, dealt]
    await assert_sound(app)


async def test_only_the_right_people_can_answer_a_challenge(app):
    made = await challenged(app, ALICE, BOB)
    before = await dump(app)
    for refused, refusal in [
        (duel.accept(app, ALICE, made.id), OwnChallenge),
        (challenged(app, ALICE, ALICE), OwnChallenge),
        (duel.accept(app, CAROL, made.id), NotInvited),
        (duel.cancel(app, CAROL, made.id), NotYourDuel),
        (duel.accept(app, BOB, made.id + 1), DuelGone),
    ]:
        with pytest.raises(refusal):
            await refused
    assert await dump(app) == before
    assert (await duel.cancel(app, BOB, made.id)).stage is Stage.CANCELLED
    assert (await duel.accept(app, BOB, made.id)).stage is Stage.CANCELLED
    assert str(BOB.id) not in str(await dump(app))
    state = await accepted(app)
    assert (await duel.cancel(app, ALICE, state.id)).stage is Stage.PLAYING
    with pytest.raises(NoDuelHints):
        await solitaire.hint(app, ALICE, state.players[0].game_id, 0)
    await assert_sound(app)


async def test_a_challenge_lapses_after_a_day_and_accepting_gives_another(app, clock):
    taken, left = await challenged(app), await challenged(app)
    clock.advance(DAY - 1)
    state = await duel.accept(app, BOB, taken.id)
    clock.advance(1)
    assert (await duel.accept(app, BOB, left.id)).stage is Stage.LAPSED
    clock.advance(DAY - 2)
    assert (await fill(app, state, ALICE)).score is not None
    shown = await fill(app, state, BOB, HIGH[:15])
    clock.advance(1)
    assert (await solitaire.place(app, BOB, shown.game_id, 15, HIGH[15])).score is None
    assert results(await duel.catch_up(app, state.id)) == ["win", "loss"]
    await assert_sound(app)


async def test_a_player_has_at_most_five_open(app):
    for number in range(6):
        theirs = await challenged(app, player(number), ALICE)  # These do not count.
    mine = [await challenged(app) for _ in range(4)]
    await accepted(app, BOB, ALICE)
    for refused in (challenged(app), duel.accept(app, ALICE, theirs.id)):
        with pytest.raises(TooManyDuels):
            await refused
    await duel.cancel(app, ALICE, mine[0].id)
    assert (await duel.accept(app, ALICE, theirs.id)).stage is Stage.PLAYING


async def test_a_pair_is_pinged_once_a_day_even_across_a_deletion(app, clock):
    async def pings(who, opponent):
        return bool((await challenged(app, who, opponent)).notice_for)

    assert await pings(ALICE, BOB)
    clock.advance(DAY - 1)
    await pass_time(app)
    await deletion.forget(app, ALICE.id)
    assert [await pings(*pair) for pair in [(ALICE, BOB), (BOB, ALICE), (ALICE, None)]] == [0] * 3
    assert await pings(ALICE, CAROL)
    clock.advance(1)
    assert await pings(BOB, ALICE)
    clock.advance(DAY)
    await pass_time(app)
    assert await rows(app, "SELECT * FROM duel_pairs") == []


async def test_accepting_a_challenge_lets_the_next_ping_and_turning_it_down_does_not(app):
    await duel.accept(app, BOB, (await challenged(app, ALICE, BOB)).id)
    second = await challenged(app, ALICE, BOB)
    assert second.notice_for == BOB.id
    assert (await duel.cancel(app, BOB, second.id)).notice_for is None
    assert (await challenged(app, ALICE, BOB)).notice_for is None


async def test_a_notice_is_dropped_once_it_is_stale_or_its_result_has_been_seen(app, clock):
    seen, stale = await won_by(app), await won_by(app)
    assert (seen.notice_for, stale.notice_for) == (ALICE.id, ALICE.id)
    await duel.see(app, ALICE, seen.id)
    assert not await duel.claim_notice(app, seen.id, ALICE.id)
    clock.advance(DAY)
    assert not await duel.claim_notice(app, stale.id, ALICE.id)


async def test_a_challenge_gets_back_the_time_for_which_the_bot_was_down(app, clock):
    made, to_the_deleted = await challenged(app), await challenged(app, ALICE, CAROL)
    await outages.note_up(app)
    clock.advance(2 * DAY)
    await outages.note_down(app)
    await deletion.forget(app, CAROL.id)
    clock.advance(DAY - 1)
    assert (await duel.accept(app, BOB, to_the_deleted.id)).stage is Stage.LAPSED
    assert (await duel.accept(app, BOB, made.id)).stage is Stage.PLAYING


async def test_only_a_pairs_first_three_duels_of_a_day_are_rated(app, clock):
    played = [await won_by(app, *pair) for pair in [(ALICE, BOB), (BOB, ALICE)] * 2]
    assert [each.is_rated for each in played] == [True, True, True, False]
    assert (results(played[3]), played[3].players[0].ratings) == (["win", "loss"], None)
    assert (await won_by(app, ALICE, CAROL)).is_rated
    clock.advance(30 * DAY)
    assert (await won_by(app)).is_rated
    rating = await rating_of(app, ALICE)
    assert (rating.wins, rating.losses) == (4, 1)
    await assert_sound(app)


async def test_a_rematch_is_asked_for_once_and_asking_back_accepts_it(app):
    last = await won_by(app)
    with pytest.raises(NotYourDuel):
        await duel.rematch(app, CAROL, last.id, CHANNEL)
    asked = await duel.rematch(app, BOB, last.id, CHANNEL)
    assert (asked.invited_id, asked.invited_name) == (ALICE.id, "Alice")
    assert asked.proof.fingerprint != last.proof.fingerprint
    with pytest.raises(RematchOpen):
        await duel.rematch(app, BOB, last.id, CHANNEL)
    begun = await duel.rematch(app, ALICE, last.id, CHANNEL)
    assert (begun.id, begun.stage) == (asked.id, Stage.PLAYING)


async def test_a_rematch_cannot_be_accepted_from_elsewhere_to_get_round_a_ban(app):
    last = await won_by(app)
    await duel.rematch(app, BOB, last.id, CHANNEL)
    await app.database.write(lambda tx: tx.add(Ban(ALICE.id, GUILD)))
    with pytest.raises(Banned):
        await duel.rematch(app, replace(ALICE, guild_id=GUILD + 1), last.id, CHANNEL)


async def test_a_banned_member_starts_no_duel_but_finishes_one(app):
    state, mine, theirs = await accepted(app), await challenged(app), await challenged(app, BOB)
    await app.database.write(lambda tx: tx.add(Ban(ALICE.id, GUILD)))
    for refused in (challenged(app), duel.accept(app, ALICE, theirs.id)):
        with pytest.raises(Banned):
            await refused
    assert (await duel.accept(app, BOB, mine.id)).stage is Stage.CANCELLED
    assert (await fill(app, state, ALICE)).score is not None


@pytest.mark.parametrize("moves", [1, 16])
async def test_a_deletion_loses_and_leaves_the_others_record_whole(app, moves):
    await won_by(app)
    state = await accepted(app)
    made, received = await challenged(app), await challenged(app, BOB, ALICE)
    await fill(app, state, ALICE, HIGH[:moves])
    before = await rating_of(app, BOB)

    assert await deletion.forget(app, ALICE.id) is deletion.Erasure.DONE
    assert not re.search(f"{ALICE.id}|Alice", str(await dump(app)))
    assert await rating_of(app, BOB) == before
    await assert_sound(app)
    await pass_time(app)
    assert {(await duel.look(app, each.id)).stage for each in (made, received)} == {Stage.LAPSED}

    await fill(app, state, BOB)
    (ended,) = await pass_time(app)
    assert results(ended) == ["loss", "win"]
    assert ended.players[1].ratings == (1338, 1567)  # against 1662, not against a newcomer
    records = (await history.games_page(app, BOB, 0)).items
    assert [each.view.duel.players[1].result for each in records] == ["win", "loss"]
    exported = json.loads((await exports.export(app, BOB, 10**6)).data)
    assert [game["duel"]["rating_after"] for game in exported["games"]] == [1338, 1567]
    assert not exported["games"][1]["duel"]["result_seen"]
    assert exported["games"][0]["duel"]["opponent_score"] is not None
    assert (exported["rating"]["wins"], exported["rating"]["losses"]) == (1, 1)
    with pytest.raises(OpponentGone):
        await duel.rematch(app, BOB, state.id, CHANNEL)
    await assert_sound(app)


async def test_a_player_whose_long_history_is_still_being_removed_has_already_lost(
    app, monkeypatch
):
    monkeypatch.setattr("core.privacy.deletion.GAMES_PER_STEP", 1)
    await won_by(app)
    state = await accepted(app)
    await fill(app, state, ALICE)
    assert await deletion.forget(app, ALICE.id) is deletion.Erasure.UNDER_WAY
    await fill(app, state, BOB)
    assert results(await duel.catch_up(app, state.id)) == ["loss", "win"]
    await assert_sound(app)


async def test_someone_who_was_only_challenged_can_have_that_deleted(app):
    await challenged(app, ALICE, BOB)
    assert await deletion.forget(app, BOB.id) is deletion.Erasure.DONE
    assert not re.search(f"{BOB.id}|Bob", str(await dump(app)))


async def test_a_board_that_the_host_calls_off_voids_the_duel(app):
    state = await accepted(app)
    await fill(app, state, ALICE)
    await void(app, (await board_of(app, state, BOB)).game_id)
    assert [each.stage for each in await pass_time(app)] == [Stage.VOID]
    await exports.export(app, BOB, 10**6)
    await assert_sound(app)


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("UPDATE duel_ratings SET value = value + 1", "their rating's value"),
        ("UPDATE duel_ratings SET wins = wins + 1", "their record in duels"),
        ("DELETE FROM duel_ratings", "the time of their rating"),
        ("UPDATE duel_sides SET rating = 1000 WHERE number = 2", "their rating in duel"),
        ("UPDATE duel_sides SET result = 'draw' WHERE result = 'loss'", "its result"),
        ("UPDATE duel_sides SET score = 99 WHERE result = 'win'", "side 0's score"),
        ("UPDATE duels SET is_rated = TRUE", "too many rated duels"),
        ("UPDATE duels SET stage = 'void' WHERE stage = 'decided'", "is not decided"),
        ("DELETE FROM timers WHERE name = 'duel.due'", "its stage and timer disagree"),
    ],
)
async def test_the_audit_notices_tampering(app, statement, problem):
    await won_by(app)
    await won_by(app)
    for _ in range(2):
        await accepted(app)
    await tamper(app, statement)
    assert problem in " ".join((await audit(app)).problems)
