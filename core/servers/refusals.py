"""Why a server turns a player away, and why an admin's request is refused."""

from dataclasses import dataclass

from core.errors import Refusal


class Banned(Refusal):
    _sentence = "You are banned from starting games in this server."


@dataclass
class NoRoundsLeft(Refusal):
    _sentence = "You have played all {rounds} of today's rounds in this server."

    rounds: int
    next_round_at: int


class NotInstalled(Refusal):
    _sentence = "This works only in a server that has added the bot."


class NotManager(Refusal):
    _sentence = "You need the Manage Server permission in this server."


class NotOwnEconomy(Refusal):
    _sentence = "This server plays in the shared economy."


class SeasonAlreadyEnded(Refusal):
    _sentence = "That season has already ended."


class NeverPlayedHere(Refusal):
    _sentence = "That member has not played in this server."


@dataclass
class BadStart(Refusal):
    _sentence = "A starting bankroll is from {least} to {most} cents."

    least: int
    most: int


@dataclass
class BadLimit(Refusal):
    _sentence = "A table limit is from 1 to {most} cents."

    most: int
