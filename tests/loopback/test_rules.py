"""The fake Discord's own rules, as discord.py meets them."""

import asyncio
import io
import json
from email.utils import parsedate_to_datetime

import aiohttp
import discord as dpy
import pytest
import yarl
from discord import ui

from tests.loopback import (
    COMMANDS_ONLY,
    GROUP_DM,
    PRIVATE_THREAD,
    SERVER,
    TOKEN,
    USER_INSTALLED,
    FakeDiscord,
    errors,
    until,
)
from tests.loopback.payloads import APPLICATION_ID

OPTIONS = [
    {"name": name, "type": kind} for name, kind in (("user", 6), ("channel", 7), ("role", 8))
]
COMMANDS = [
    {"name": "play"},
    {"name": "server", "options": [{"name": "set", "type": 1, "options": OPTIONS}]},
]


@pytest.fixture
async def discord(monkeypatch):
    monkeypatch.delenv("LOOPBACK_RECORD", raising=False)  # These requests are wrong on purpose.
    async with FakeDiscord(deadline=60) as discord:
        yield discord


@pytest.fixture
async def client(discord, monkeypatch):
    gateway = yarl.URL(f"ws://{discord.address}/gateway")
    monkeypatch.setattr(dpy.http.Route, "BASE", f"http://{discord.address}/api")
    monkeypatch.setattr(dpy.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    async with dpy.Client(intents=dpy.Intents(guilds=True), guild_ready_timeout=0.01) as client:
        await client.login(TOKEN)
        await client.http.bulk_upsert_global_commands(APPLICATION_ID, COMMANDS)
        connection = asyncio.create_task(client.connect())
        await client.wait_until_ready()
        yield client
    await connection


@pytest.fixture
def alice(discord):
    return discord.user("alice", locale="de")


@pytest.fixture
def channel(client):
    return client.get_partial_messageable(SERVER.channel_id)


async def refusal(request):
    with pytest.raises(dpy.HTTPException) as caught:
        await request
    return caught.value.code or caught.value.status


def layout(*items):
    view = ui.LayoutView()
    for item in items:
        view.add_item(item)
    return view


def row(*ids):
    return ui.ActionRow(*(ui.Button(label=each, custom_id=each) for each in ids))


async def test_a_press_carries_the_latest_copy(discord, client, channel, alice):
    posted = await channel.send(view=layout(ui.TextDisplay("first"), row("Hit")))
    [seen] = discord.history()
    await posted.edit(view=layout(ui.TextDisplay("second"), row("Hold")))
    alice.press(seen, "Hit")
    press = await client.wait_for("interaction")
    assert (press.data["custom_id"], press.message.components[0].content) == ("Hit", "second")


@pytest.mark.parametrize("place", [COMMANDS_ONLY, PRIVATE_THREAD, USER_INSTALLED, GROUP_DM])
async def test_only_the_interactions_token_edits_where_the_bot_is_not(
    discord, client, alice, place
):
    sent = alice.at(place).slash("play")
    interaction = await client.wait_for("interaction")
    await interaction.response.send_message("first")
    message = client.get_partial_messageable(place.channel_id).get_partial_message(sent.message.id)
    assert await refusal(message.edit(content="no")) == 50001
    await interaction.edit_original_response(content="second")
    discord.clock.advance(15 * 60)
    assert await refusal(interaction.edit_original_response(content="no")) == 50027
    assert discord.latest(sent.message).text == "second"


async def test_an_interaction_takes_one_answer_in_time(discord, client, alice):
    sent = alice.slash("play")
    await (await client.wait_for("interaction")).response.send_message("first")
    discord.redeliver(sent)
    assert await refusal((await client.wait_for("interaction")).response.defer()) == 40060
    assert discord.violations == []
    discord.deadline = 0
    alice.slash("play")
    assert await refusal((await client.wait_for("interaction")).response.defer()) == 10062


@pytest.mark.parametrize("is_deleted", [False, True])
async def test_a_deferral_fixes_the_privacy_unless_it_is_deleted(
    discord, client, alice, is_deleted
):
    alice.slash("play")
    interaction = await client.wait_for("interaction")
    await interaction.response.defer()
    if is_deleted:
        await interaction.delete_original_response()
    for text in ("first", "second"):
        await interaction.followup.send(text, ephemeral=True)
    shown = [(each.text, each.is_private) for each in discord.history()]
    assert shown == [("first", is_deleted), ("second", True)]


async def test_a_user_install_has_five_follow_ups(client, alice):
    alice.at(USER_INSTALLED).slash("play")
    interaction = await client.wait_for("interaction")
    await interaction.response.send_message("answer")
    for _ in range(5):
        await interaction.followup.send("more")
    assert await refusal(interaction.followup.send("more")) == 40094


async def test_a_message_switches_to_components_v2_for_good(discord, channel):
    posted = await channel.send("old")
    new = layout(ui.Container(ui.TextDisplay("new"), accent_colour=21), row("Hit"))
    assert await refusal(posted.edit(view=new)) == 50035
    await posted.edit(content=None, view=new)
    assert await refusal(posted.edit(content="old", view=None)) == 50035
    [shown] = discord.history()
    assert (shown.is_v2, shown.text, shown.labels, shown.colour) == (True, "new", ["Hit"], 21)

    too_long = layout(ui.TextDisplay("x" * 2001), ui.TextDisplay("x" * 2000))
    unattached = layout(ui.MediaGallery(dpy.MediaGalleryItem("attachment://chart.png")))
    for view in (too_long, unattached, layout(row("Hit"), row("Hit"))):
        assert await refusal(posted.edit(view=view)) == 50035


async def test_attachments_stay_until_an_edit_lists_others(discord, channel):
    posted = await channel.send(file=dpy.File(io.BytesIO(b"one"), "1.png"))
    await posted.edit(content="text")
    assert discord.history()[0].files == {"1.png": b"one"}
    await posted.edit(attachments=[dpy.File(io.BytesIO(b"two"), "2.png")])
    assert discord.history()[0].files == {"2.png": b"two"}


async def test_a_nonce_posts_once_for_a_few_minutes(discord, channel):
    discord.faults.refuse_posts(times=1, takes_effect=True)
    assert await refusal(channel.send("first", nonce="day")) == 503
    await channel.send("second", nonce="day")
    discord.clock.advance(600)
    await channel.send("third <@5>", nonce="day")
    assert [each.content async for each in channel.history()] == ["third <@5>", "first"]
    assert discord.history()[-1].pings == {5}


async def test_faults_last_as_long_as_ordered(discord, channel):
    posted = await channel.send("first")
    discord.faults.refuse_edits(errors.UNAVAILABLE, seconds=15)
    assert await refusal(posted.edit(content="no")) == 503
    discord.clock.advance(15)
    limit = discord.faults.rate_limit(0.05)
    await posted.edit(content="second")
    assert limit.hits
    discord.faults.block_at_edge()
    assert await refusal(posted.edit(content="no")) == 429


async def test_a_sync_must_keep_the_entry_point(discord, client):
    discord.add_entry_point()
    sync = client.http.bulk_upsert_global_commands
    assert await refusal(sync(APPLICATION_ID, COMMANDS)) == 50240
    assert (
        len(await sync(APPLICATION_ID, await client.http.get_global_commands(APPLICATION_ID))) == 3
    )


async def test_an_interaction_describes_its_server(discord, client, alice):
    club = discord.guild()
    staff, room = club.add_role("Staff", manage_guild=True), club.add_channel("room")
    club.give(alice, staff)
    club.set_bot_permissions(SERVER, attach_files=False)
    discord.clock.advance(-3 * 86_400)
    alice.slash("server set", user=alice, channel=room, role=staff)
    got = await client.wait_for("interaction")
    assert (got.permissions.manage_guild, got.app_permissions.attach_files) == (True, False)
    assert (got.locale.value, got.guild_locale.value) == ("de", "en-US")
    assert round((dpy.utils.utcnow() - got.created_at).total_seconds() / 86_400) == 3
    options = dpy.app_commands.Namespace(
        got, got.data["resolved"], got.data["options"][0]["options"]
    )
    assert (options.user.top_role, options.channel.name) == (options.role, "room")


async def test_roles_and_channels_obey_permissions(discord, client, alice):
    club = discord.guild()
    prize, room = club.add_role("Prize"), club.add_channel("room")

    def give(role):
        return client.http.add_role(club.id, alice.id, role.id)

    assert await refusal(give(prize)) == 50013
    club.edit_role(club.bot_role, manage_roles=True)
    assert await refusal(give(club.add_role("Admins", position=200))) == 50013
    await give(prize)
    assert club.holders(prize) == {alice.id}
    club.delete_role(prize)
    assert await refusal(give(prize)) == 10011

    cached = await until(lambda: client.get_channel(room.channel_id))
    club.set_bot_permissions(room, send_messages=False)
    await until(lambda: not cached.permissions_for(cached.guild.me).send_messages)
    assert await refusal(cached.send("no")) == 50013
    club.delete_channel(room)
    assert await refusal(cached.send("no")) == 10003


async def test_responses_are_dated_and_requests_recorded(tmp_path, monkeypatch):
    monkeypatch.setenv("LOOPBACK_RECORD", str(tmp_path))
    path, body = f"/channels/{SERVER.channel_id}/messages", {"content": "hello"}
    async with FakeDiscord() as discord, aiohttp.ClientSession() as session:
        discord.clock.advance(-discord.clock.now() + 1_600_000_000)
        async with session.post(f"http://{discord.address}/api{path}", json=body) as response:
            assert parsedate_to_datetime(response.headers["Date"]).year == 2020
    [file] = tmp_path.iterdir()
    assert json.loads(file.read_text()) == [{"method": "POST", "path": path, "body": body}]


async def test_a_rate_limit_passes_on_discords_clock_and_lets_other_requests_by(discord, channel):
    await channel.send("first")  # Its headers tell discord.py that the bucket has room for more.
    limit = discord.faults.limit_once("POST /channels/", 205)
    slow = asyncio.create_task(channel.send("slow"))
    await until(lambda: limit.hits)
    await asyncio.wait_for(channel.send("quick"), 20)
    discord.clock.advance(205)
    await slow
    assert [each.text for each in discord.history()] == ["first", "quick", "slow"]


async def test_a_hidden_channel_keeps_its_overwrites_to_itself(discord, client):
    club = discord.guild()
    staff, role = club.add_channel("staff"), club.add_role("Helper")
    club.allow_role(staff, role, manage_messages=True)
    club.set_bot_permissions(staff, view_channel=False)
    await until(lambda: getattr(client.get_channel(staff.channel_id), "name", "") == "___hidden___")
    hidden = client.get_channel(staff.channel_id)
    assert list(hidden.overwrites) == [hidden.guild.default_role]
    assert hidden not in await hidden.guild.fetch_channels()


@pytest.mark.parametrize("error", [errors.DMS_CLOSED, errors.NO_SHARED_SERVER])
async def test_a_dm_opens_for_anyone_but_may_be_refused(discord, client, alice, error):
    dm = await client.create_dm(dpy.Object(alice.id))
    for _ in range(2):
        await dm.send("hello", nonce=21)
    discord.refuses_dms[alice.id] = error
    assert await refusal(dm.send("again")) == error.code
    assert [each.text for each in discord.dms(alice)] == ["hello"]


async def test_too_many_requests_in_a_second_must_wait(discord, channel, monkeypatch):
    monkeypatch.setattr("tests.loopback.faults.REQUESTS_A_SECOND", 1)
    while not discord.global_limit.hits:
        await channel.send("hello")
    refused, retried = list(discord.requests)[-2:]
    assert (refused.error.status, refused.error.is_global, retried.error) == (429, True, None)
