"""Duels and tables start from a button on a private message, as they do from their commands."""

import asyncio

import pytest

from core.card_room import rooms
from core.runtime.app import Caller
from tests.bot.people import labels


@pytest.fixture
async def private(alice):
    return await alice.slash("play")


async def test_the_list_of_duels_takes_a_private_messages_place(alice, private):
    listed = await alice.choose(private, "Duels")
    assert listed.id == private.id and "no open duels" in listed.text
    assert labels(listed) == ["Challenge anyone", "Home"]
    assert (await alice.press(listed, "Home")).id == private.id


async def test_a_challenge_from_the_list_is_a_new_public_message(alice, bob, private):
    listed = await alice.choose(private, "Duels")
    public = await alice.press(listed, "Challenge anyone")
    assert not public.ephemeral and "challenges **anyone**" in public.text
    await alice.fill(await alice.press(await bob.press(public, "Accept"), "Play"))
    assert "Alice is done." in public.text
    assert "Your duels" in listed.text


async def test_a_sixth_challenge_is_refused_in_the_list(alice, private):
    listed = await alice.choose(private, "Duels")
    for _ in range(6):
        answer = await alice.press(listed, "Challenge anyone")
    assert answer.id == listed.id and "already have 5 duels open" in answer.text
    assert labels(answer) == ["Home"]
    assert labels(await alice.choose(answer, "1."))[-1] == "Home"


async def test_a_cancelled_challenge_offers_another(alice, bob):
    cancelled = await alice.press(await alice.slash("duel"), "Cancel")
    another = await bob.press(cancelled, "Challenge anyone")
    assert not another.ephemeral and "Bob challenges" in another.text
    assert "cancelled" in cancelled.text


async def test_a_table_from_a_button_is_a_new_public_message(alice, bob, private):
    table = await alice.choose(private, "Open a table")
    assert not table.ephemeral and "Join" in labels(table)
    seated = await bob.press(await bob.type(table, "Join", "abc"), "$5")
    assert "You have a seat" in seated.text and labels(seated) == ["Home"]
    assert "**Bob** · $5.00" in table.text
    link = await alice.choose(private, "Open a table")
    assert link.ephemeral and f"/{table.id})" in link.text and labels(link) == ["Home"]
    assert "Play 21" in labels(private)


async def test_a_table_whose_message_is_gone_is_posted_again(env, alice, private):
    table = await alice.choose(private, "Open a table")
    await env.bot.get_channel(alice.channel.id).get_partial_message(table.id).delete()
    again = await alice.choose(private, "Open a table")
    assert not again.ephemeral and again.id != table.id and "Join" in labels(again)
    assert "Play 21" in labels(private)


async def test_a_slow_start_leaves_the_private_message_alone(app, alice, private, monkeypatch):
    write = app.database.write

    async def slow(*args, **kwargs):
        await asyncio.sleep(0.05)
        return await write(*args, **kwargs)

    monkeypatch.setattr("bot.framework.responder.DEFER_AFTER", 0.01)
    monkeypatch.setattr(app.database, "write", slow)
    table = await alice.choose(private, "Open a table")
    assert not table.ephemeral and "Play 21" in labels(private)
    challenge = await alice.press(await alice.choose(private, "Duels"), "Challenge anyone")
    assert not challenge.ephemeral and "Your duels" in private.text


async def test_both_keep_to_the_card_room(app, alice):
    guild = alice.channel.guild
    room = guild.create_text_channel("card-room")
    await rooms.set_channel(app, Caller(alice.id, "Alice", guild.id), guild.id, room.id)
    private = await alice.slash("play")
    table = await alice.choose(private, "Open a table")
    duel = await alice.press(await alice.choose(private, "Duels"), "Challenge anyone")
    for refused in (table, duel):
        assert refused.ephemeral and f"<#{room.id}>" in refused.text
