"""A screen is still shown when its upload meets a server error or a broken connection."""

from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.features import fairness

SERVER_ERROR = discord.DiscordServerError(SimpleNamespace(status=502, reason=""), "Bad Gateway")


@pytest.mark.parametrize("error", [SERVER_ERROR, aiohttp.ServerDisconnectedError()])
async def test_a_proof_is_shown_without_its_file(alice, monkeypatch, error):
    """The error is raised in discord.py's place, as it would first retry for 25 seconds."""
    send = discord.Webhook.send

    async def send_no_files(webhook, **message):
        if message.get("files"):
            raise error
        return await send(webhook, **message)

    monkeypatch.setattr(discord.Webhook, "send", send_no_files)
    monkeypatch.setattr(fairness, "COMMAND_LIMIT", 0)
    await alice.hold_a_round()
    proof = await alice.press(await alice.slash("fairness"), "Check the shuffle")
    assert "Secret:" in proof.text and "did not take the file" in proof.text
    assert proof.ephemeral and not proof.attachments
