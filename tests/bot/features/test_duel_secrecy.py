"""Until a duel is over, nothing that the opponent or a stranger can open gives it away."""

import re

import pytest

from bot.feature_list import FEATURES
from core.coaching import drills, grading, reviews
from core.errors import Refusal
from core.history import records
from core.modes import duel, solitaire
from core.privacy import exports
from core.runtime.app import Caller
from tests.bot.people import parts
from tests.duels import DECK, HIGH, HIGH_SCORE, fill, give_up
from tests.support import rows

CARD = re.compile(r"\b(?:10|[2-9AJQK])[CDHS]\b")
SCORE = re.compile(rf"(?<![\w.,:$-]){HIGH_SCORE}(?![\w:-]|[.,]\d)")
# The buttons that only look. The others play a move, or change a setting.
LOOKS = re.compile(r"(duel\.(play|proof|result|review|show|view|list)|review|proof|history)\b")


async def crawl(person, message, followed):
    """The text of a message, and of everything that can be opened from it."""
    texts, found = [message.text], parts(message)
    options = [option for part in found for option in part.get("options", [])]
    texts += [f"{each.get('label')} {each.get('description')}" for each in (*found, *options)]
    for part in (*found, *options):
        action = part.get("value") or part["custom_id"]
        is_live = LOOKS.match(action) and action not in followed and message.text == texts[0]
        if is_live and not part.get("disabled"):
            followed.add(action)
            press = person.choose if "value" in part else person.press
            texts += await crawl(person, await press(message, part["label"]), followed)
    return texts


async def all_that_is_shown(app, person, alice, public):
    screens = [public, await person.slash("profile", user=alice.member)]
    screens += [await person.slash(name) for name in ("profile", "history", "fairness")]
    screens += [await person.slash("leaderboard", board=name) for name in FEATURES.leaderboards]
    screens.append(
        await person.press(await person.choose(await person.slash("help"), "Duel"), "My duels")
    )
    followed = set()
    texts = [text for screen in screens for text in await crawl(person, screen, followed)]
    texts.append((await exports.export(app, Caller(person.id, ""), 10**6)).data.decode())
    return "\n".join(texts)


async def assert_nothing_leaks(app, public, alice, bob, carol, *, bob_has_seen):
    await grading.grade_all(app)
    ((duel_id, secret),) = await rows(app, "SELECT id, secret FROM duels")
    hers = (await duel.look(app, duel_id)).players[0].game_id
    for person, seen in ((bob, DECK.split()[:bob_has_seen]), (carol, [])):
        shown = await all_that_is_shown(app, person, alice, public)
        assert set(CARD.findall(shown)) == set(seen)
        assert not SCORE.search(shown) and secret.hex() not in shown

        caller = Caller(person.id, "")
        assert not (await drills.ask(app, caller, "solitaire")).due
        for use_case in (solitaire.look, records.record, reviews.review):
            with pytest.raises(Refusal):
                await use_case(app, caller, hers or 0)
        with pytest.raises(Refusal):
            await duel.compare(app, caller, duel_id)
    assert secret.hex() not in await all_that_is_shown(app, alice, alice, public)


@pytest.mark.slow
async def test_no_card_score_or_secret_shows_early(env, app, stack, alice, bob, newcomer):
    carol = newcomer("Carol")
    await carol.slash("fairness")  # so that she has data to export
    await bob.slash("fairness")
    stack(DECK)
    public = await alice.slash("duel", opponent=bob.member)
    people = app, public, alice, bob, carol
    await assert_nothing_leaks(*people, bob_has_seen=0)

    await bob.press(public, "Accept")
    board = await alice.fill(await alice.press(public, "Play"), HIGH[:8])
    await assert_nothing_leaks(*people, bob_has_seen=1)

    await alice.fill(board, HIGH[8:])
    await bob.fill(await bob.press(public, "Play"), [1, 2])
    await assert_nothing_leaks(*people, bob_has_seen=3)

    await bob.press(await bob.press(await bob.press(public, "Play"), "Give up"), "Yes, give up")
    ((secret,),) = await rows(app, "SELECT secret FROM duels")
    shown = await all_that_is_shown(app, carol, alice, public)
    assert SCORE.search(shown) and secret.hex() in shown
    assert set(CARD.findall(shown)) >= set(DECK.split())


async def test_giving_up_first_shows_nothing_more(env, app, stack, alice, bob, newcomer):
    carol = newcomer("Carol")
    await carol.slash("fairness")
    stack(DECK)
    public = await bob.press(await alice.slash("duel"), "Accept")
    ((duel_id,),) = await rows(app, "SELECT id FROM duels")
    state, him = await duel.look(app, duel_id), Caller(bob.id, "Bob")
    await fill(app, state, Caller(alice.id, "Alice"), HIGH[:15])
    await fill(app, state, him, [17, 18])  # mistakes, which a drill would bring back
    await give_up(app, state, him)
    await assert_nothing_leaks(app, public, alice, bob, carol, bob_has_seen=2)
