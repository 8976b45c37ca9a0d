"""A seeded crowd in several economies, whose managers switch, ban and end seasons in mid-round.

The model knows the servers' rules and nothing of cards. After each action it checks that money
moved only in the economy that the action was in, and that each wallet equals its own ledger.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from unittest.mock import patch

from core.admin import seasons, server_seasons, servers
from core.errors import Refusal
from core.modes import blackjack, solo21, tables
from core.money import dollars
from core.operator.audit import audit
from core.operator.forget_server import forget_server
from core.players import bank
from core.privacy import deletion
from core.servers.gate import Banned, NoRoundsLeft
from tests.faults.model import DAY, START
from tests.support import GUILD, pass_time, player, rows

SERVERS = [GUILD + number for number in range(3)]
PEOPLE = 6
WALLETS = """SELECT economy, user_id, bankroll, in_play, entries,
    (SELECT sum(amount) FROM ledger l WHERE l.user_id = w.user_id AND l.economy = w.economy),
    (SELECT coalesce(sum(staked), 0) FROM seats s
        WHERE s.user_id = w.user_id AND s.economy = w.economy AND open_as IS NOT NULL)
    FROM wallets w"""


@dataclass
class Rules:
    is_own: bool = False
    start: int = START
    cap: int = 0
    banned: set = field(default_factory=set)
    rounds: Counter = field(default_factory=Counter)  # by player and day


class Interrupted(Exception):
    pass


class Economies:
    """Each action returns the economies whose money it may have moved."""

    def __init__(self, app, clock, seed):
        self.app, self.clock, self.random = app, clock, Random(seed)
        self.rules = {server: Rules() for server in SERVERS}
        self.open = []  # solo rounds: player, economy, use case, id, and the move that ends it
        self.wallets = {}
        self.done, self.seen = Counter(), Counter()

    async def run(self, actions, may_go_on=lambda: True):
        """Returns the audit's report."""
        weights = {self.deal: 30, self.hold: 14, self.sit: 6, self.switch: 8, self.ban: 4}
        weights |= {self.adjust: 4, self.rebuy: 3, self.end_season: 4, self.wait: 3}
        weights |= {self.forget: 2, self.forget_server: 1}
        secrets = patch("secrets.token_bytes", Random(self.random.random()).randbytes)
        with secrets, patch.object(seasons, "STEP", 2):
            while self.done.total() < actions and may_go_on():
                (action,) = self.random.choices([*weights], [*weights.values()])
                who = player(self.random.randrange(PEOPLE), self.random.choice(SERVERS))
                try:
                    economies = await action(who, self.rules[who.guild_id])
                    self.done[action.__name__] += 1
                except Refusal:
                    economies = set()
                    self.done["refused"] += 1
                await self._compare(economies)
        return await audit(self.app)

    async def deal(self, who, rules):
        game, economy = self.random.choice([solo21, blackjack]), self._economy(who)
        is_capped = rules.is_own and 0 < rules.cap <= rules.rounds[who.id, self.clock() // DAY]
        try:
            dealt = await game.deal(self.app, who, "1")
        except (Banned, NoRoundsLeft) as refusal:
            assert who.id in rules.banned if isinstance(refusal, Banned) else is_capped
            self.seen[type(refusal).__name__] += 1
            raise
        assert dealt.funds.economy == economy
        if not dealt.note:
            assert (who.id in rules.banned, is_capped) == (False, False)
            rules.rounds[who.id, self.clock() // DAY] += rules.is_own
            move = "hold" if game is solo21 else "stand"
            self.seen["blackjack dealt"] += game is blackjack
            self.open.append((who.id, economy, game.play, dealt.game_id, move))
        return {economy}

    async def hold(self, who, rules):
        """A round is finished wherever its player now happens to be."""
        theirs = [each for each in self.open if each[0] == who.id]
        if not theirs:
            return set()
        self.open.remove(chosen := self.random.choice(theirs))
        _, economy, play, game_id, move = chosen
        if move == "stand" and self.random.random() < 0.5:
            with suppress(Refusal):  # The second stake must come from the round's own economy.
                await play(self.app, who, game_id, 0, "double")
        await play(self.app, who, game_id, 0, move)
        self.seen["finished in another economy"] += economy != self._economy(who)
        return {economy}

    async def sit(self, who, rules):
        """Deal a table, which the clock or a season will end."""
        table = (await tables.host(self.app, who, who.guild_id, 1)).table
        assert table.economy in (0, who.guild_id)
        with suppress(Refusal):
            await tables.join(self.app, who, table.game_id, "1")
            assert who.id not in rules.banned
            rules.rounds[who.id, self.clock() // DAY] += table.economy != 0
            await tables.deal(self.app, who, table.game_id)
        return {table.economy}

    async def switch(self, who, rules):
        pick = self.random.choice
        rules.is_own, rules.start = pick([True, True, False]), pick([100, 500, 10_000])
        rules.cap, season = pick([0, 0, 1, 3]), pick(["off", "weekly", "monthly"])
        change = servers.EconomyChange(rules.is_own, dollars(rules.start), None, rules.cap, season)
        await servers.set_economy(self.app, who, who.guild_id, change)
        return set()

    async def ban(self, who, rules):
        rules.banned ^= {who.id}
        assert await servers.set_banned(self.app, who, who.guild_id, who, who.id in rules.banned)
        return set()

    async def adjust(self, who, rules):
        cents = -(await bank.funds(self.app, who)).bankroll or 250
        await servers.adjust(self.app, player(0), who.guild_id, who, cents, "Simulated")
        assert rules.is_own
        return {who.guild_id}

    async def rebuy(self, who, rules):
        with suppress(Refusal):
            await self.adjust(who, rules)  # which leaves them broke
        with suppress(Refusal):
            funds = await bank.rebuy(self.app, who)
            assert funds.bankroll == (rules.start if rules.is_own else START)
            self.seen["rebought"] += 1
        return {self._economy(who)}

    async def end_season(self, who, rules):
        """Half of them stop after a step, so that others play in mid-reset."""
        economy, is_cut_short = self._economy(who), self.random.random() < 0.5
        is_new = not await seasons.is_ending(self.app, economy)

        def progress(*_):
            if is_cut_short:
                raise Interrupted

        try:
            if rules.is_own:
                _, season = await server_seasons.current_season(self.app, economy)
                await server_seasons.reset(self.app, who, economy, season)
                await seasons.finish_season(self.app, economy, progress)
            else:
                await seasons.end_season(self.app, progress)
        except Interrupted:
            self.seen["season cut short"] += 1
        else:
            money = {row[2:4] for row in await rows(self.app, WALLETS) if row.economy == economy}
            assert not is_new or money <= {(rules.start if rules.is_own else START, 0)}
        return {economy}

    async def wait(self, who, rules):
        self.clock.advance(self.random.choice([DAY, 3 * DAY]))
        await pass_time(self.app)
        return {0, *SERVERS}

    async def forget(self, who, rules):
        await deletion.forget(self.app, who.id)
        return set()

    async def forget_server(self, who, rules):
        await forget_server(self.app, who.guild_id)
        self.rules[who.guild_id] = Rules()
        return {who.guild_id}

    def _economy(self, who):
        return who.guild_id if self.rules[who.guild_id].is_own else 0

    async def _compare(self, economies):
        before, self.wallets = self.wallets, {}
        for row in await rows(self.app, WALLETS):
            economy, user_id, bankroll, in_play, entries, ledger, staked = row
            assert (bankroll, in_play) == (ledger, staked), f"{row} differs from its ledger"
            self.wallets[economy, user_id] = now = bankroll, in_play, entries
            if economy not in economies and before.get((economy, user_id), now) != now:
                # Playing anywhere in a server may take a wallet there into its new season.
                last = "SELECT kind FROM ledger WHERE economy = :e AND user_id = :u AND number > :n"
                since = {"e": economy, "u": user_id, "n": before[economy, user_id][2]}
                kinds = await rows(self.app, last, **since)
                assert kinds == [("season",)], f"Money moved in {row}, outside {economies}"
