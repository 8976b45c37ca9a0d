"""What the leaderboards rank, and among whom."""

from enum import StrEnum

from core.storage.rows import Account

# A scope is a server's id or one of these. Every player who has played is in one of the two.
GLOBAL = 0
HIDDEN = -1

ACTIVE_DAYS = 90
GRADES_KEPT = 200
GRADES_NEEDED = 50
LAST_SEASON = "season"


class Board(StrEnum):
    BANKROLL = "bankroll"
    STREAK = "streak"
    SOLITAIRE = "solitaire"
    SKILL = "skill"
    DAILY = "daily"


def daily_board(day: int) -> str:
    return f"{Board.DAILY}:{day}"


def home_scope(account: Account) -> int:
    return HIDDEN if account.hidden else GLOBAL


def accuracy(grades: str) -> int | None:
    """The share of best decisions in hundredths of a percent, once there are enough."""
    return grades.count("1") * 10_000 // len(grades) if len(grades) >= GRADES_NEEDED else None


def board_values(account: Account) -> dict[str, int]:
    """The player's value on each all-time board that they have got on to."""
    if not account.last_seen:
        return {}
    values = {
        Board.BANKROLL: account.wealth,
        Board.STREAK: account.best_streak or None,
        Board.SOLITAIRE: account.solitaire_ranked,
        Board.SKILL: accuracy(account.grades),
    }
    return {board: value for board, value in values.items() if value is not None}
