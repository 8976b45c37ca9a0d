"""Amounts as people type them in their own language, wherever the bot takes one."""

from dataclasses import replace


async def test_every_place_that_takes_an_amount_reads_it_in_the_players_language(
    bot, discord, store
):
    manager = discord.user("manager", locale="de")
    guild = discord.guild()
    guild.give(manager, guild.add_role("Staff", manage_guild=True))
    await manager.slash("server economy", mode="own", start="10.000", limit="5.000")
    assert await store.run("SELECT start + table_limit FROM servers") == [1_500_000]

    await manager.slash("21", wager="1.000")
    await manager.slash("server adjust", user=manager, amount="-1.000", reason="Eins")
    table = (await manager.slash("table")).message
    await manager.submit(await manager.press(table, next(iter(table.buttons))), "die Hälfte")
    assert (await store.ledger(manager))[-3:] == [-100_000, -100_000, -400_000]

    brazilian = discord.user("ana", locale="pt-BR")
    (suggested,) = (await brazilian.autocomplete("21", wager="meta")).choices
    assert suggested["value"] == "half"
    picker = (await brazilian.slash("21")).message
    await brazilian.submit(await brazilian.press(picker, list(picker.buttons)[-1]), "tudo")
    assert (await store.ledger(brazilian))[-1] == -500_000

    english = replace(manager, locale="en-GB")
    for sent in (
        english.slash("blackjack", wager="1.000"),
        english.slash("server economy", mode="own", start="1.000"),
        english.slash("server adjust", user=manager, amount="1.000", reason="One"),
    ):
        assert "could mean $1,000.00 or $1.00" in (await sent).message.text
