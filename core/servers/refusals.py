"""Why a server turns a player away, and why an admin's request is refused."""

from dataclasses import dataclass

from core.errors import Refusal


class Banned(Refusal):
    _sentence = "You are banned from starting games in this server."


@dataclass
class NoRoundsLeft(Refusal):
    _sentence = "You have played all {rounds} of today's rounds in this server."

    rounds: int
    wait: int  # seconds


class NotInstalled(Refusal):
    _sentence = "This works only in a server that has added the bot."


class NotManager(Refusal):
    _sentence = "You need the Manage Server permission in this server."
