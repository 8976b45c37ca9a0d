import asyncio
import json
import re

from core.days import DAY
from core.modes import daily
from core.modes.daily.use_cases import AlreadyShared
from core.privacy import deletion, exports
from core.runtime.app import Caller
from tests.bot.features.test_solitaire import BEST
from tests.bot.people import Person, labels
from tests.support import ALICE, GUILD, fill_board, pass_time, rows

CARD = re.compile(r"\b(?:10|[2-9AJQK])[CDHS]\b")
TO_MIDNIGHT = DAY // 2


async def test_the_daily_deal_is_private_and_sharing_gives_no_card_away(alice, bob, stack):
    stack(BEST)
    shown = await alice.slash("daily")
    assert shown.ephemeral
    assert "one attempt" in shown.text
    assert labels(shown)[20:] == ["Rules", "Give up"]
    shown = await alice.fill(shown)
    assert "Streak: 1 day" in shown.text
    assert (await alice.press(shown, "Review")).ephemeral

    shared = await alice.press(shown, "Share")
    assert not shared.ephemeral
    assert "Alice · Daily deal" in shared.text
    assert "**67 points**\n🟩🟩🟩🟩 rows\n⭐🟩🟩🔷⭐ columns\nStreak: 1 day" in shared.text
    assert "⭐ 21 in two cards · 🟩 21 · 🔷 19 or 20" in " ".join(shared.text.split())
    board = await bob.slash("leaderboard", board="daily")
    assert "67 pts` Alice" in board.text
    assert not CARD.search(shared.text + board.text + (await alice.slash("profile")).text)
    assert (await bob.press(shared, "Play today's deal")).ephemeral
    assert "One attempt a day" in (await alice.slash("daily")).text


async def test_ten_shares_give_one_post_in_each_server(env, app, alice):
    await alice.fill(await alice.slash("daily"))
    guild = env.create_guild()
    elsewhere = Person(alice.user, guild.add_member(alice.user), guild.create_text_channel("chat"))
    for person in (alice, elsewhere):
        shown = await person.slash("daily")
        first, *rest = [await person.press(shown, "Share") for _ in range(10)]
        assert not first.ephemeral
        assert all(each.ephemeral and "already shared" in each.text for each in rest)

    exported = json.loads((await exports.export(app, Caller(alice.id, "Alice"), 10**6)).data)
    assert {"day": "2030-06-01", "place": str(guild.id)} in exported["daily_shares"]
    await deletion.forget(app, alice.id)
    assert not await rows(app, "SELECT * FROM daily_shares")


async def test_of_shares_at_the_same_moment_one_goes_through(app):
    shown = await fill_board(app, ALICE, (await daily.start(app, ALICE)).layout)
    presses = (daily.share(app, ALICE, shown.game_id, GUILD) for _ in range(5))
    results = await asyncio.gather(*presses, return_exceptions=True)
    assert sum(isinstance(result, AlreadyShared) for result in results) == 4
    assert any(isinstance(result, daily.Result) for result in results)


async def test_after_giving_up_the_leaderboard_says_that_the_attempt_is_used(alice):
    shown = await alice.slash("daily")
    assert "Finish today's /daily" in (await alice.slash("leaderboard", board="daily")).text
    shown = await alice.press(await alice.press(shown, "Give up"), "Yes, give up")
    assert "attempt at today's deal is used" in (await alice.press(shown, "Leaderboard")).text


async def test_a_result_leads_to_its_own_days_leaderboard(alice, stack, clock):
    stack(BEST)
    result = await alice.fill(await alice.slash("daily"))
    clock.advance(DAY)
    here = await alice.press(result, "Leaderboard")
    assert "1 Jun 2030" in here.text
    assert "67 pts` **Alice**" in here.text
    assert "67 pts` **Alice**" in (await alice.press(here, "Global")).text
    clock.advance(DAY)
    assert "no longer kept" in (await alice.press(result, "Leaderboard")).text


async def test_yesterdays_daily_deal_can_be_found_again_after_midnight(alice, clock):
    await alice.fill(await alice.slash("daily"), range(1, 16))
    clock.advance(TO_MIDNIGHT + 60)
    today = await alice.slash("daily")
    assert "2 Jun 2030" in today.text
    ended = await alice.press(await alice.press(today, "Finish yesterday's"), "16")
    assert "1 Jun 2030" in ended.text
    assert "Game over!" in ended.text
    assert "by Alice" in (await alice.slash("leaderboard", board="daily")).text


async def test_any_press_after_one_in_the_morning_says_that_time_ran_out(alice, clock):
    boards = {label: await alice.slash("daily") for label in ("Give up", "1", "2")}
    clock.advance(TO_MIDNIGHT + 3600)
    for label, shown in boards.items():
        answer = await alice.press(shown, label)
        assert "Time ran out" in answer.text
        assert "out of date" not in answer.text


async def test_the_leaderboard_does_without_par_until_the_coach_has_it(app, alice, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(app.worker, "slow", None)  # Asking the coach would be a fault.
        await daily.start(app, ALICE)
        assert "Par" not in (await alice.slash("leaderboard", board="daily")).text
    await pass_time(app)
    assert "Par: the coach scores" in (await alice.slash("leaderboard", board="daily")).text


async def test_the_solitaire_leaderboard_says_why_it_differs_from_the_profile(alice, stack):
    stack(BEST)
    await alice.fill(await alice.slash("daily"))
    board = await alice.slash("leaderboard", board="solitaire")
    assert "67" not in board.text
    assert "Daily deals, duels and rivals do not count" in board.text
